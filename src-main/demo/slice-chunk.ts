import type { Chunk } from './model.ts';

interface Column {
  readonly length: number;
  slice(from: number, to: number): unknown;
}

/** A copy of some rows, since a view would take its whole buffer across a channel. */
export function sliceChunk<Frames extends Chunk>(chunk: Frames, from: number, to: number): Frames {
  const { start, length, observations, ...columns } = chunk;
  const rows = (column: Column): unknown =>
    column.slice((from * column.length) / length, (to * column.length) / length);
  const sliced = Object.entries(columns).map(([name, column]) => [name, rows(column as Column)]);
  return {
    ...Object.fromEntries(sliced),
    start: start + from,
    length: to - from,
    observations: observations.map(rows),
  } as Frames;
}
