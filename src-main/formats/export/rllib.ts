// RLlib's offline table: Parquet with one row a step.
import { valueCount, withoutTeam } from '../../demo/spec.ts';
import type { DatasetWriter } from './dataset.ts';
import {
  bytesOf,
  REWARDS,
  rowsOf,
  TERMINATIONS,
  TRUNCATIONS,
  type Field,
  type Values,
} from './fields.ts';
import { flatActions, flatLimits, flatObservationNote, flatObservations } from './flat.ts';
import { ParquetWriter, repeatedText, type ParquetColumn } from './parquet-writer.ts';
import type { Stretch } from './stretches.ts';

/** A row group is held in memory until it is about this large. */
const GROUP_BYTES = 2 ** 23;
/** What it costs to hold a piece of a column, however short its episode. */
const PIECE_BYTES = 200;

interface Column extends ParquetColumn {
  /** `observations` has a row for each frame of the stretch. */
  bytes(stretch: Stretch, observations: Values): Uint8Array;
}

const keyFile = (name: string): string => `${name}/part-0.parquet`;

export const rllib: DatasetWriter = {
  entry: (name) => name,
  keyFile,
  loader: (path) => `BCConfig().offline_data(input_=[${path}], dataset_num_iters_per_learner=1)`,

  limits(dataset) {
    const { sensors } = dataset.spec;
    const isFlat = sensors.length === 1 && sensors[0]!.shape.length === 1;
    return [
      ...(isFlat ? [] : [flatObservationNote(dataset.spec, 'RLlib')]),
      ...flatLimits(dataset, 'RLlib', []),
    ];
  },

  write(dataset, outputs) {
    const { name, spec } = dataset;
    const observations = flatObservations(spec);
    const columns = columnsOf(
      valueCount(observations.shape),
      flatActions(spec),
      withoutTeam(spec.name),
    );
    const file = outputs.create(keyFile(name));
    const parquet = new ParquetWriter(file, columns);
    const emptyGroup = () => ({ rows: 0, size: 0, values: columns.map((): Uint8Array[] => []) });
    let group = emptyGroup();
    dataset.forEachStretch((stretch) => {
      if (group.size >= GROUP_BYTES) {
        parquet.addGroup(group.rows, group.values);
        group = emptyGroup();
      }
      const frames = observations.read(stretch, stretch.steps + 1);
      columns.forEach((column, index) => {
        const bytes = column.bytes(stretch, frames);
        group.values[index]!.push(bytes);
        group.size += bytes.length + PIECE_BYTES;
      });
      group.rows += stretch.steps;
    });
    parquet.addGroup(group.rows, group.values);
    parquet.close();
    file.close();
  },
};

function columnsOf(width: number, actions: Field, behavior: string): Column[] {
  const text = (name: string, textOf: (stretch: Stretch) => string | number): Column => ({
    name,
    dtype: 'text',
    bytes: (stretch) => repeatedText(String(textOf(stretch)), stretch.steps),
  });
  const observed = (name: string, firstFrame: number): Column => ({
    name,
    dtype: 'float32',
    length: width,
    bytes: ({ steps }, frames) => bytesOf(rowsOf(frames, width, firstFrame, steps), 'float32'),
  });
  const fromField = (name: string, field: Field): Column => ({
    name,
    // Only pictures are bytes, and those are floats here.
    dtype: field.dtype as Exclude<Field['dtype'], 'uint8'>,
    length: field.shape[0],
    bytes: (stretch) => bytesOf(field.read(stretch, stretch.steps), field.dtype),
  });
  const stepNumbers = ({ firstStep, steps }: Stretch): Uint8Array =>
    bytesOf(
      new Int32Array(steps).map((_, step) => firstStep + step),
      'int32',
    );
  return [
    text('eps_id', ({ episode }) => episode),
    text('agent_id', ({ chunk, row }) => chunk.agentIds[row]!),
    text('module_id', () => behavior),
    { name: 't', dtype: 'int32', bytes: stepNumbers },
    observed('obs', 0),
    fromField('actions', actions),
    fromField('rewards', REWARDS),
    observed('new_obs', 1),
    fromField('terminateds', TERMINATIONS),
    fromField('truncateds', TRUNCATIONS),
  ];
}
