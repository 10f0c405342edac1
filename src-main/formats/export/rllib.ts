// RLlib's offline table: Parquet with one row a step.
import { fileWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import { valueCount, withoutTeam } from '../../demo/spec.ts';
import type { DatasetWriter } from './dataset.ts';
import { REWARDS, rowsOf, TERMINATIONS, TRUNCATIONS, type Field, type Values } from './fields.ts';
import { flatActions, flatLimits, flatObservationNote, flatObservations } from './flat.ts';
import type { Stretch } from './stretches.ts';

/** A row group is held in memory until it has about this many values. */
const GROUP_VALUES = 2 ** 19;
const SCALAR_COLUMNS = 8;

const TYPES = {
  float32: { type: 'FLOAT' },
  uint8: { type: 'INT32' },
  int32: { type: 'INT32' },
  int64: { type: 'INT64' },
  bool: { type: 'BOOLEAN' },
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
} as const;

interface Column {
  readonly name: string;
  readonly dtype: keyof typeof TYPES;
  readonly isList: boolean;
  /** `observations` has a row for each frame of the stretch. */
  cells(stretch: Stretch, observations: unknown[]): unknown[];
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

  async write(dataset, outputs) {
    const { name, spec } = dataset;
    const observations = flatObservations(spec);
    const columns = columnsOf(flatActions(spec), withoutTeam(spec.name));
    const file = outputs.create(keyFile(name));
    file.close();
    const parquet = new ParquetWriter({
      writer: fileWriter(file.path),
      schema: [{ name: 'root', num_children: columns.length }, ...columns.flatMap(schemaOf)],
      statistics: false,
    });

    const groupRows = GROUP_VALUES / (2 * valueCount(observations.shape) + SCALAR_COLUMNS);
    let pending: unknown[][][] = [];
    let rows = 0;
    const flush = (): void => {
      const columnData = columns.map(({ name, dtype }, index) => ({
        name,
        data: pending.flatMap((cells) => cells[index]!),
        // Trying a dictionary on measured values takes longer than writing them.
        ...(dtype === 'float32' && { encoding: 'PLAIN' as const }),
      }));
      // Only a writer that has to wait makes a promise of this, and a file's does not.
      void parquet.write({ columnData, rowGroupSize: rows });
      [pending, rows] = [[], 0];
    };
    dataset.forEachStretch((stretch) => {
      const frames = cellsOf(observations, observations.read(stretch, stretch.steps + 1));
      pending.push(columns.map((column) => column.cells(stretch, frames)));
      rows += stretch.steps;
      if (rows >= groupRows) flush();
    });
    if (rows > 0) flush();
    await parquet.finish();
  },
};

function columnsOf(actions: Field, behavior: string): Column[] {
  const fromField = (name: string, field: Field): Column => ({
    name,
    dtype: field.dtype,
    isList: field.shape.length > 0,
    cells: (stretch) => cellsOf(field, field.read(stretch, stretch.steps)),
  });
  const byStep = (
    name: string,
    dtype: Column['dtype'],
    cell: (stretch: Stretch, step: number) => unknown,
  ): Column => ({
    name,
    dtype,
    isList: false,
    cells: (stretch) => Array.from({ length: stretch.steps }, (_, step) => cell(stretch, step)),
  });
  return [
    byStep('eps_id', 'text', ({ episode }) => String(episode)),
    byStep('agent_id', 'text', ({ chunk, row }, step) => String(chunk.agentIds[row + step])),
    byStep('module_id', 'text', () => behavior),
    byStep('t', 'int32', ({ firstStep }, step) => firstStep + step),
    { name: 'obs', dtype: 'float32', isList: true, cells: (_, frames) => frames.slice(0, -1) },
    fromField('actions', actions),
    fromField('rewards', REWARDS),
    { name: 'new_obs', dtype: 'float32', isList: true, cells: (_, frames) => frames.slice(1) },
    fromField('terminateds', TERMINATIONS),
    fromField('truncateds', TRUNCATIONS),
  ];
}

function cellsOf({ dtype, shape }: Field, values: Values): unknown[] {
  const plain = (some: Values): unknown[] => {
    const numbers = Array.from(some);
    if (dtype === 'int64') return numbers.map(BigInt);
    return dtype === 'bool' ? numbers.map(Boolean) : numbers;
  };
  if (shape.length === 0) return plain(values);
  const width = valueCount(shape);
  return Array.from({ length: values.length / width }, (_, row) =>
    plain(rowsOf(values, width, row, 1)),
  );
}

function schemaOf({ name, dtype, isList }: Column): SchemaElement[] {
  const value = { ...TYPES[dtype], repetition_type: 'REQUIRED' } as const;
  if (!isList) return [{ name, ...value }];
  return [
    { name, repetition_type: 'REQUIRED', converted_type: 'LIST', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    { name: 'element', ...value },
  ];
}
