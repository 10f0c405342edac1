import type { Chunk } from '../demo/model.ts';

const PAGE_FRAMES = 256;
const PAGE_BYTES = 2 ** 17;

/** A copy of some rows, which shares no buffer with the rest and so crosses a channel alone. */
export function sliceChunk(chunk: Chunk, from: number, to: number): Chunk {
  const rows = <Column extends Float32Array | Int32Array | Uint8Array>(column: Column): Column => {
    const width = column.length / chunk.length;
    return column.slice(from * width, to * width) as Column;
  };
  return {
    start: chunk.start + from,
    length: to - from,
    observations: chunk.observations.map((column) =>
      Array.isArray(column)
        ? column.slice(from, to).map((png) => new Uint8Array(png))
        : rows(column),
    ),
    actions: rows(chunk.actions),
    masks: rows(chunk.masks),
    rewards: rows(chunk.rewards),
    groupRewards: rows(chunk.groupRewards),
    groupIds: rows(chunk.groupIds),
    agentIds: rows(chunk.agentIds),
    byModel: rows(chunk.byModel),
    ends: rows(chunk.ends),
    missing: rows(chunk.missing),
  };
}

/** The rows around a frame that are few enough to reach the screen within one refresh. */
export function pageRows(chunk: Chunk, frame: number): [from: number, to: number] {
  const bytes = chunk.observations.flat().reduce((sum, { byteLength }) => sum + byteLength, 1);
  const size = Math.min(PAGE_FRAMES, Math.ceil((chunk.length * PAGE_BYTES) / bytes));
  const from = Math.floor((frame - chunk.start) / size) * size;
  return [from, Math.min(chunk.length, from + size)];
}
