import {
  End,
  Missing,
  type Chunk,
  type ObservationColumn,
  type Recording,
  type Sensor,
} from '../demo/model.ts';
import { decodePixels, encodePixels } from '../demo/pixels.ts';
import { valueCount } from '../demo/spec.ts';
import { sliceChunk } from '../demo/slice-chunk.ts';

/** A chunk is cut up so that its new column stays below this, however the sensor grows. */
const COLUMN_VALUES = 2 ** 20;

/** Where a frame stands. A `stand-in` repeats the frame before, for want of a final observation. */
export type FramePlace = 'first' | 'later' | 'stand-in';

/** Fills `to` from one observation. Both run channel fastest, as Unity's uncompressed images do. */
export type FrameChange = (from: Float32Array, to: Float32Array, place: FramePlace) => void;

/** Replaces one sensor with another, frame by frame. */
export function mapSensor(
  { spec, chunks }: Recording,
  index: number,
  next: Sensor,
  change: FrameChange,
): Recording {
  const old = spec.sensors[index]!;
  const [oldCount, count] = [valueCount(old.shape), valueCount(next.shape)];
  let isFirst = true;

  function changedColumn({ observations, length, ends, missing }: Chunk): ObservationColumn {
    const column = observations[index]!;
    const values = new Float32Array(length * count);
    const pngs: Uint8Array[] = [];
    for (let row = 0; row < length; row++) {
      const from = Array.isArray(column)
        ? decodePixels(old, column[row]!, 'hwc')
        : column.subarray(row * oldCount, (row + 1) * oldCount);
      const to = values.subarray(row * count, (row + 1) * count);
      const isStandIn = missing[row]! & Missing.Observation;
      change(from, to, isFirst ? 'first' : isStandIn ? 'stand-in' : 'later');
      isFirst = ends[row] !== End.None;
      if (next.encoding === 'png') pngs.push(encodePixels(next, to, 'hwc'));
    }
    return next.encoding === 'png' ? pngs : values;
  }

  return {
    spec: { ...spec, sensors: spec.sensors.map((each, at) => (at === index ? next : each)) },
    chunks: mapColumns(chunks, count, (chunk) =>
      chunk.observations.map((column, at) => (at === index ? changedColumn(chunk) : column)),
    ),
  };
}

/** Gives chunks other observations, of which `newValues` a frame have to be made. */
export function* mapColumns(
  chunks: Iterable<Chunk>,
  newValues: number,
  columnsOf: (chunk: Chunk) => ObservationColumn[],
): Generator<Chunk> {
  const mostRows = Math.ceil(COLUMN_VALUES / Math.max(1, newValues));
  for (const chunk of chunks) {
    for (let row = 0; row < chunk.length; row += mostRows) {
      const end = Math.min(chunk.length, row + mostRows);
      const piece = end - row < chunk.length ? sliceChunk(chunk, row, end) : chunk;
      yield { ...piece, observations: columnsOf(piece) };
    }
  }
}
