import type { Chunk } from '../demo/model.ts';

/** Rows `from` up to, but not including, `to`. Nothing is copied. */
export function sliceChunk(chunk: Chunk, from: number, to: number): Chunk {
  const rows = <Column extends Float32Array | Int32Array | Uint8Array>(column: Column): Column => {
    const width = column.length / chunk.length;
    return column.subarray(from * width, to * width) as Column;
  };
  return {
    start: chunk.start + from,
    length: to - from,
    observations: chunk.observations.map((column) =>
      Array.isArray(column) ? column.slice(from, to) : rows(column),
    ),
    actions: rows(chunk.actions),
    masks: rows(chunk.masks),
    rewards: rows(chunk.rewards),
    groupRewards: rows(chunk.groupRewards),
    groupIds: rows(chunk.groupIds),
    agentIds: rows(chunk.agentIds),
    ends: rows(chunk.ends),
    missing: rows(chunk.missing),
  };
}
