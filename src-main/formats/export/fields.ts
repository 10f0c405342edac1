// The arrays of a dataset, as every format takes them from the model.
import { End, type BehaviorSpec, type Chunk } from '../../demo/model.ts';
import { decodeColumn, decodePixelBytes, decodePixels, hasBytePixels } from '../../demo/pixels.ts';
import { actionWidth, maskWidth, valueCount } from '../../demo/spec.ts';
import { sensorKeys } from '../description.ts';
import type { Dataset } from './dataset.ts';
import type { Stretch } from './stretches.ts';

export type Dtype = 'float32' | 'uint8' | 'int32' | 'int64' | 'bool';
/** Whole numbers of any dtype are 32 bits wide until they are written. */
export type Values = Float32Array | Int32Array | Uint8Array;

export interface Field {
  readonly name: string;
  /** Which sensor or kind of action it is, where there are several. */
  readonly part?: string;
  readonly dtype: Dtype;
  /** Of one row. */
  readonly shape: readonly number[];
  /** An episode of N steps has N + 1 frames. */
  readonly per: 'frame' | 'step';
  /** The first `rows` rows of a stretch, end to end. */
  read(stretch: Stretch, rows: number): Values;
}

/** The rows that a stretch adds to its episode. It leaves its last frame to the next stretch. */
export function newValues(field: Field, stretch: Stretch): Values {
  const hasFinalFrame = field.per === 'frame' && stretch.end !== End.None;
  return field.read(stretch, stretch.steps + Number(hasFinalFrame));
}

export function bytesOf(values: Values, dtype: Dtype): Uint8Array {
  const stored = dtype === 'int64' ? BigInt64Array.from(values, BigInt) : values;
  return new Uint8Array(stored.buffer, stored.byteOffset, stored.byteLength);
}

/** One per sensor. With `asFloats`, pictures run from 0 to 1 even where bytes would hold them. */
export function observationFields(spec: BehaviorSpec, asFloats = false): Field[] {
  const keys = sensorKeys(spec);
  return spec.sensors.map((sensor, index) => {
    const isBytes = !asFloats && hasBytePixels(sensor);
    return {
      name: 'observations',
      part: keys[index],
      dtype: isBytes ? 'uint8' : 'float32',
      shape: sensor.shape,
      per: 'frame',
      read({ chunk, row }, rows) {
        const column = chunk.observations[index]!;
        if (!Array.isArray(column)) return rowsOf(column, valueCount(sensor.shape), row, rows);
        const pictures = column.slice(row, row + rows);
        return isBytes
          ? decodeColumn(sensor, pictures, Uint8Array, decodePixelBytes)
          : decodeColumn(sensor, pictures, Float32Array, decodePixels);
      },
    };
  });
}

/** The continuous actions, then the discrete ones, as far as there are any. */
export function actionFields(spec: BehaviorSpec): Field[] {
  const { continuous, discrete } = spec.actionCounts;
  const width = actionWidth(spec);
  const kinds = [
    { part: 'continuous', dtype: 'float32', Column: Float32Array, first: 0, count: continuous },
    { part: 'discrete', dtype: 'int64', Column: Int32Array, first: continuous, count: discrete },
  ] as const;
  return kinds
    .filter(({ count }) => count > 0)
    .map(({ part, dtype, Column, first, count }) => ({
      name: 'actions',
      part: count < width ? part : undefined,
      dtype,
      shape: part === 'discrete' && count === 1 ? [] : [count],
      per: 'step',
      read({ chunk, row }, rows) {
        const values = new Column(rows * count);
        for (let to = 0, from = row * width + first; to < values.length; from += width) {
          for (let index = 0; index < count; index++) values[to++] = chunk.actions[from + index]!;
        }
        return values;
      },
    }));
}

export const REWARDS = earned('rewards', 'rewards');
export const TERMINATIONS = endFlag('terminations', [End.Terminated]);
export const TRUNCATIONS = endFlag('truncations', [End.Truncated, End.CutOff]);

/** All that the format of a trainer has a place for. */
export function coreFields(spec: BehaviorSpec): Field[] {
  return [...observationFields(spec), ...actionFields(spec), REWARDS, TERMINATIONS, TRUNCATIONS];
}

/** The rest of the model, as far as this dataset has any of it. */
export function extraFields({ spec, profile }: Dataset): Field[] {
  const hasOpenings = profile.openingRewards > 0;
  return [
    profile.hasMasks && framed('forbidden_actions', 'masks', 'uint8', [maskWidth(spec.actions)]),
    profile.hasAgents && framed('agent_id', 'agentIds', 'int32'),
    profile.hasGroups && framed('group_id', 'groupIds', 'int32'),
    profile.hasGroups && earned('group_reward', 'groupRewards'),
    profile.hasModelSteps && framed('by_model', 'byModel', 'uint8'),
    profile.cutOff > 0 && endFlag('cut_off', [End.CutOff]),
    profile.missingObservations + profile.missingRewards > 0 &&
      framed('stand_ins', 'missing', 'uint8'),
    hasOpenings && opening('opening_reward', 'rewards'),
    hasOpenings && profile.hasGroups && opening('opening_group_reward', 'groupRewards'),
  ].filter((field) => field !== false);
}

export function rowsOf<Column extends Values>(
  column: Column,
  width: number,
  first: number,
  rows: number,
): Column {
  return column.subarray(first * width, (first + rows) * width) as Column;
}

type RewardColumn = 'rewards' | 'groupRewards';

/** A step's reward arrives with the frame after it. */
function earned(name: string, column: RewardColumn): Field {
  const read: Field['read'] = ({ chunk, row }, rows) => rowsOf(chunk[column], 1, row + 1, rows);
  return { name, dtype: 'float32', shape: [], per: 'step', read };
}

function opening(name: string, column: RewardColumn): Field {
  const read: Field['read'] = ({ chunk, row, firstStep }, rows) =>
    new Float32Array(rows).fill(firstStep === 0 ? chunk[column][row]! : 0, 0, 1);
  return { name, dtype: 'float32', shape: [], per: 'frame', read };
}

function endFlag(name: string, ends: readonly End[]): Field {
  const read: Field['read'] = ({ end, steps }, rows) =>
    new Uint8Array(rows).fill(Number(ends.includes(end)), steps - 1);
  return { name, dtype: 'bool', shape: [], per: 'step', read };
}

function framed(
  name: string,
  column: keyof Pick<Chunk, 'masks' | 'agentIds' | 'groupIds' | 'byModel' | 'missing'>,
  dtype: Dtype,
  shape: number[] = [],
): Field {
  const read: Field['read'] = ({ chunk, row }, rows) =>
    rowsOf(chunk[column], valueCount(shape), row, rows);
  return { name, dtype, shape, per: 'frame', read };
}
