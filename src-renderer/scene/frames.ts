import type { BehaviorSpec, Chunk, SceneBinding } from '#service';
import { End, Missing } from '#vocabulary';

export interface Frame {
  readonly chunk: Chunk;
  readonly row: number;
}

/** A behaviour and how to draw it. */
export interface Subject {
  readonly spec: BehaviorSpec;
  readonly binding: SceneBinding;
}

export function rowOf<Column extends Float32Array | Uint8Array>(
  column: Column,
  { chunk, row }: Frame,
): Column {
  const width = column.length / chunk.length;
  return column.subarray(row * width, (row + 1) * width) as Column;
}

export function valuesOf(frame: Frame, sensor: number): Float32Array {
  const column = frame.chunk.observations[sensor];
  return column instanceof Float32Array ? rowOf(column, frame) : new Float32Array();
}

/** A vector's stacks, oldest first, or a buffer's entities. */
export function slicesOf({ spec, binding }: Subject, frame: Frame, sensor: number): Float32Array[] {
  const values = valuesOf(frame, sensor);
  const width = sliceWidth({ spec, binding }, sensor);
  return Array.from({ length: Math.floor(values.length / width) }, (_, slice) =>
    values.subarray(slice * width, (slice + 1) * width),
  );
}

/** The number of values in one stack or one entity. */
export function sliceWidth({ spec, binding }: Subject, sensor: number): number {
  const [size = 1, perEntity] = spec.sensors[sensor]?.shape ?? [];
  return perEntity ?? Math.ceil(size / (binding.sensors[sensor]?.stacks ?? 1));
}

/** What a sensor sees now: its newest stack, or each entity that is there. */
export function readingsOf(subject: Subject, frame: Frame, sensor: number): Float32Array[] {
  return subject.spec.sensors[sensor]?.shape.length === 2
    ? slicesOf(subject, frame, sensor).filter((entity) => entity.some(Boolean))
    : [valuesOf(frame, sensor).subarray(-sliceWidth(subject, sensor))];
}

/** The episodes of a sample, or the parts that it has of them, less frames that only stand in. */
export function episodesOf(sample: readonly Chunk[]): Frame[][] {
  const episodes: Frame[][] = [];
  let next: number | undefined;
  for (const chunk of sample) {
    for (let row = 0; row < chunk.length; row++) {
      const frame = { chunk, row };
      if (numberOf(frame) !== next) episodes.push([]);
      if (!isStandIn(frame)) episodes.at(-1)!.push(frame);
      next = isLastOfEpisode(frame) ? undefined : numberOf(frame) + 1;
    }
  }
  return episodes.filter(({ length }) => length > 0);
}

export function numberOf({ chunk, row }: Frame): number {
  return chunk.start + row;
}

/** Whether the recorder never stored this frame's observation. */
export function isStandIn({ chunk, row }: Frame): boolean {
  return (chunk.missing[row]! & Missing.Observation) !== 0;
}

export function isLastOfEpisode({ chunk, row }: Frame): boolean {
  return chunk.ends[row] !== End.None;
}
