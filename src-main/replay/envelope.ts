import { End, type BehaviorSpec, type Chunk } from '../demo/model.ts';
import type { Range } from '../demo/ranges.ts';
import { actionWidth, valueCount } from '../demo/spec.ts';

/** Observation values past this many in one sensor cannot be charted. */
const MAX_CHANNELS = 4096;

/** Something with one number a frame. */
export type Series =
  | { readonly kind: 'reward' | 'groupReward' | 'return' | 'byModel' }
  | { readonly kind: 'action'; readonly index: number }
  | { readonly kind: 'observation'; readonly sensor: number; readonly index: number };

/** The least and greatest value of every series in each block of frames, so no spike is lost. */
export interface Envelope {
  readonly start: number;
  /** Frames in a block. */
  readonly stride: number;
  /** Where the series of the actions and of each sensor begin within a block, and where it ends. */
  readonly offsets: readonly number[];
  readonly lows: Float32Array;
  readonly highs: Float32Array;
}

/** A stretch of some series, ready to chart. NaN where a block has no finite value. */
export interface Trace {
  readonly start: number;
  readonly stride: number;
  readonly series: readonly { readonly lows: Float32Array; readonly highs: Float32Array }[];
}

const SCALARS = ['reward', 'groupReward', 'return', 'byModel'] as const;

export function emptyEnvelope(
  spec: BehaviorSpec,
  { start, end }: Range,
  maxBlocks: number,
  maxValues = 2 ** 21,
): Envelope {
  const widths = spec.sensors.map(({ shape, layout }) =>
    layout ? 0 : Math.min(MAX_CHANNELS, valueCount(shape)),
  );
  let width = 0;
  const offsets = [SCALARS.length, actionWidth(spec), ...widths].map((count) => (width += count));
  const stride = Math.ceil((end - start) / Math.min(maxBlocks, Math.ceil(maxValues / width))) || 1;
  const length = Math.ceil((end - start) / stride) * width;
  return {
    start,
    stride,
    offsets,
    lows: new Float32Array(length).fill(Infinity),
    highs: new Float32Array(length).fill(-Infinity),
  };
}

/** Frames outside the envelope's range are passed over. */
export function widen(envelope: Envelope, chunk: Chunk, returns: Float64Array): void {
  const { start, stride, offsets, lows, highs } = envelope;
  const width = offsets.at(-1)!;
  const first = Math.max(0, start - chunk.start);
  const last = Math.min(chunk.length, start + (lows.length / width) * stride - chunk.start);
  const take = (column: Float32Array | Uint8Array, offset: number, count: number): void => {
    const step = column.length / chunk.length;
    for (let row = first; row < last; row++) {
      if (column === chunk.actions && chunk.ends[row] !== End.None) continue;
      const block = Math.floor((chunk.start + row - start) / stride) * width + offset;
      for (let index = 0; index < count; index++) {
        const value = column[row * step + index]!;
        if (value < lows[block + index]! && value > -Infinity) lows[block + index] = value;
        if (value > highs[block + index]! && value < Infinity) highs[block + index] = value;
      }
    }
  };
  [chunk.rewards, chunk.groupRewards, new Float32Array(returns), chunk.byModel].forEach(
    (column, offset) => take(column, offset, 1),
  );
  [chunk.actions, ...chunk.observations].forEach((column, part) => {
    if (!Array.isArray(column)) take(column, offsets[part]!, offsets[part + 1]! - offsets[part]!);
  });
}

/** Joins blocks until at most `points` of them cover the range. */
export function traceOf(
  envelope: Envelope,
  series: readonly Series[],
  range: Range,
  points: number,
): Trace {
  const { start, stride, offsets } = envelope;
  const width = offsets.at(-1)!;
  const end = Math.min(envelope.lows.length / width, Math.ceil((range.end - start) / stride));
  const from = Math.floor((range.start - start) / stride);
  const joined = Math.ceil((end - from) / points) || 1;
  // On a fixed grid, so that a chart does not shimmer as it pans.
  const first = from - (from % joined);
  const length = Math.max(0, Math.ceil((end - first) / joined));
  const reduce = (values: Float32Array, column: number, pick: typeof Math.min): Float32Array =>
    Float32Array.from({ length }, (_, point) => {
      let extreme = pick();
      for (
        let block = first + point * joined;
        block < Math.min(end, first + (point + 1) * joined);
        block++
      )
        extreme = pick(extreme, values[block * width + column]!);
      return Number.isFinite(extreme) ? extreme : NaN;
    });
  return {
    start: start + first * stride,
    stride: stride * joined,
    series: series.map((one) => {
      const column = columnOf(one, offsets);
      return {
        lows: reduce(envelope.lows, column, Math.min),
        highs: reduce(envelope.highs, column, Math.max),
      };
    }),
  };
}

/** NaN, which finds no value, for a series that the envelope lacks. */
function columnOf(series: Series, offsets: readonly number[]): number {
  if (!('index' in series)) return SCALARS.indexOf(series.kind);
  const part = series.kind === 'action' ? 0 : series.sensor + 1;
  const column = offsets[part]! + series.index;
  return column < offsets[part + 1]! ? column : NaN;
}
