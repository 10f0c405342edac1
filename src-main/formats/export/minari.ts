import { statSync } from 'node:fs';
import { groupBy } from '../../demo/group-by.ts';
import { End } from '../../demo/model.ts';
import { valueCount } from '../../demo/spec.ts';
import { counted } from '../../demo/words.ts';
import { describe, DESCRIPTION_KEY } from '../description.ts';
import { hasJpegShape } from '../minari-pictures.ts';
import { ArrowWriter, tensor, type Append, type Layout, type Members } from './arrow-writer.ts';
import type { Dataset, DatasetWriter, NewFile } from './dataset.ts';
import {
  actionFields,
  coreFields,
  extraFields,
  newValues,
  observationFields,
  type Field,
} from './fields.ts';

/** The oldest release with this layout. Each Minari refuses versions after its own. */
const MINARI_VERSION = '0.5.0';
/** Minari 0.5 takes each batch for an episode, and pyarrow splits a longer one. */
const MAX_ROWS_BEFORE_0_6 = 2 ** 17;

/** Python writes a bare word here, which JSON.stringify cannot. No sensor's key looks like this. */
const UNBOUNDED = '<inf>';

const entry = (name: string): string => `${name}-v0/data`;
const keyFile = (name: string): string => `${entry(name)}/metadata.json`;

export const minari: DatasetWriter = {
  entry,
  keyFile,
  loader: (path) => `minari.MinariDataset(${path})`,

  limits({ spec, profile }) {
    const long = profile.episodeLengths.filter((steps) => steps >= MAX_ROWS_BEFORE_0_6).length;
    const looksLikeJpeg = ({ dtype, shape }: Field): boolean =>
      dtype === 'uint8' && hasJpegShape(shape);
    return [
      long > 0 &&
        `Open it with Minari 0.6 or later: earlier ones misread ${counted(long, 'episode')} for having ${counted(MAX_ROWS_BEFORE_0_6, 'step')} or more.`,
      observationFields(spec).some(looksLikeJpeg) &&
        'Minari 0.5.3 takes these pictures for JPEGs and fails. Open it with a later Minari.',
    ].filter((note) => note !== false);
  },

  write(dataset, outputs) {
    const folder = entry(dataset.name);
    const [core, extras] = [coreFields(dataset.spec), extraFields(dataset)];
    const fields = [...core, ...extras];
    const columns = columnsOf(core, extras);
    let open: { file: NewFile; writer: ArrowWriter; appends: Append[] };
    let bytes = 0;
    dataset.forEachStretch((stretch) => {
      const { episode: id, firstStep, end } = stretch;
      const steps = dataset.profile.episodeLengths[id]!;
      if (firstStep === 0) {
        const file = outputs.create(`${folder}/${id}/part-0.arrow`);
        const writer = new ArrowWriter(file, 'file');
        open = { file, writer, appends: writer.addBatch(columns, steps + 1) };
      }
      fields.forEach((field, index) => {
        open.appends[index]!(newValues(field, stretch));
      });
      if (end === End.None) return;
      open.writer.close();
      open.file.close();
      bytes += statSync(open.file.path).size;
      outputs.writeText(
        `${folder}/${id}/metadata.json`,
        JSON.stringify({ id, total_steps: steps }),
      );
    });
    outputs.writeText(keyFile(dataset.name), JSON.stringify(metadataOf(dataset, bytes)));
  },
};

function columnsOf(core: readonly Field[], extras: readonly Field[]): Members {
  const flat = ({ dtype, shape }: Field): Layout =>
    tensor(dtype, shape.length > 0 ? [valueCount(shape)] : []);
  const columns = groupBy(core, ({ name }) => name).map((parts): Members[number] => [
    parts[0]!.name,
    parts.length === 1
      ? flat(parts[0]!)
      : { members: parts.map((field) => [field.part!, flat(field)]) },
  ]);
  const infos: Members = extras.map((field) => [field.name, flat(field)]);
  return extras.length > 0 ? [...columns, ['infos', { members: infos }]] : columns;
}

function metadataOf({ name, spec, profile }: Dataset, bytes: number): object {
  const { branches } = spec.actions;
  const observationSpace = (field: Field, index: number): object => {
    if (field.dtype === 'uint8') return box(field, 0, 255);
    const isPicture = spec.sensors[index]!.encoding === 'png';
    return isPicture ? box(field, 0, 1) : box(field, `-${UNBOUNDED}`, UNBOUNDED);
  };
  const actionSpace = (field: Field): object => {
    if (field.dtype === 'float32') return box(field, -profile.actionBound, profile.actionBound);
    return branches.length === 1
      ? { type: 'Discrete', dtype: 'int64', start: 0, n: branches[0] }
      : { type: 'MultiDiscrete', dtype: 'int64', nvec: branches, start: branches.map(() => 0) };
  };
  return {
    dataset_id: `${name}-v0`,
    minari_version: MINARI_VERSION,
    data_format: 'arrow',
    jpeg_encoding: false,
    total_episodes: profile.episodeLengths.length,
    total_steps: profile.steps,
    dataset_size: Number((bytes / 1e6).toFixed(1)),
    description: `Demonstrations of the ML-Agents behaviour ${name}, exported by Retake.`,
    observation_space: serialize(observationFields(spec), observationSpace),
    action_space: serialize(actionFields(spec), actionSpace),
    [DESCRIPTION_KEY]: describe(spec),
  };
}

function box({ dtype, shape }: Field, low: number | string, high: number | string): object {
  const filled = (value: unknown): unknown =>
    shape.reduceRight((items, length) => new Array<unknown>(length).fill(items), value);
  return { type: 'Box', dtype, shape, low: filled(low), high: filled(high) };
}

function serialize(fields: Field[], spaceOf: (field: Field, index: number) => object): string {
  const parts = fields.map((field, index) => [field.part ?? '', spaceOf(field, index)] as const);
  const space =
    parts.length === 1 ? parts[0]![1] : { type: 'Dict', subspaces: Object.fromEntries(parts) };
  return JSON.stringify(space).replace(new RegExp(`"(-?)${UNBOUNDED}"`, 'g'), '$1Infinity');
}
