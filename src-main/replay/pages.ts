import type { ByteSource } from '../demo/byte-source.ts';
import { fileChanged } from '../demo/errors.ts';
import { FrameReader, type Bookmark, type ReadPlan } from '../demo/frame-reader.ts';
import { End, type BehaviorSpec, type Chunk, type Sensor } from '../demo/model.ts';
import { decodeColumn, decodePixels } from '../demo/pixels.ts';
import { sliceChunk } from '../demo/slice-chunk.ts';
import { actionWidth, observationWidth, valueCount } from '../demo/spec.ts';

const PAGE_FRAMES = 256;
const PAGE_VALUES = 2 ** 15;
/** Decoding is most of a seek's time. */
const PAGE_PNGS = 1;

/** Frames as the screen takes them. Images are floats, channel fastest, and NaN if corrupt. */
export interface Page extends Chunk {
  /** The episode's return up to and with each frame. */
  readonly returns: Float64Array;
  /** What the file holds beside each observation, and the official loader trains on. */
  readonly storedActions: Float32Array;
}

export interface Landmark extends Bookmark {
  /** The return of the episode that is under way there. */
  readonly episodeReturn: number;
}

/** The whole chunk at a landmark, with its PNGs not yet decoded. */
export function readAt(source: ByteSource, plan: ReadPlan, landmark: Landmark): Page {
  const width = actionWidth(plan.spec);
  const stored: number[] = [];
  const reader = new FrameReader(source, plan, landmark);
  reader.onStep = (frame, record) => {
    while (stored.length < (frame - landmark.frame) * width) stored.push(NaN);
    for (let index = 0; index < width; index++)
      stored.push(index < record.actionLength ? record.actionValue(index) : NaN);
  };
  const chunk = reader.nextChunk();
  if (!chunk) throw fileChanged();
  const storedActions = new Float32Array(chunk.length * width).fill(NaN);
  storedActions.set(stored);
  return { ...chunk, storedActions, returns: returnsOf(chunk, landmark.episodeReturn) };
}

export function returnsOf({ rewards, ends, length }: Chunk, before: number): Float64Array {
  const returns = new Float64Array(length);
  for (let row = 0, sum = before; row < length; row++) {
    returns[row] = sum += rewards[row]!;
    if (ends[row] !== End.None) sum = 0;
  }
  return returns;
}

/** The rows around a frame that are few enough to reach the screen within one refresh. */
export function pageAround(
  spec: BehaviorSpec,
  whole: Page,
  frame: number,
  withImages: boolean,
): Page {
  const sensors = spec.sensors.filter(({ layout }) => withImages || !layout);
  const values = 1 + observationWidth(sensors);
  const most = sensors.some(({ encoding }) => encoding === 'png') ? PAGE_PNGS : PAGE_FRAMES;
  const size = Math.min(most, Math.ceil(PAGE_VALUES / values));
  const from = Math.floor((frame - whole.start) / size) * size;
  const page = sliceChunk(
    withImages ? whole : withoutImages(spec, whole),
    from,
    Math.min(whole.length, from + size),
  );
  return withDecodedImages(spec, page);
}

export function withoutImages<Frames extends Chunk>(
  { sensors }: BehaviorSpec,
  chunk: Frames,
): Frames {
  const observations = chunk.observations.map((column, sensor) =>
    sensors[sensor]!.layout ? new Float32Array() : column,
  );
  return { ...chunk, observations };
}

export function withDecodedImages<Frames extends Chunk>(
  { sensors }: BehaviorSpec,
  chunk: Frames,
): Frames {
  const observations = chunk.observations.map((column, index) =>
    Array.isArray(column)
      ? decodeColumn(sensors[index]!, column, Float32Array, pixelsOrNaN)
      : column,
  );
  return { ...chunk, observations };
}

/** The doctor reports a corrupt image, and the rest of its frame can still be shown. */
export function pixelsOrNaN(sensor: Sensor, png: Uint8Array): Float32Array {
  try {
    return decodePixels(sensor, png, 'hwc');
  } catch {
    return new Float32Array(valueCount(sensor.shape)).fill(NaN);
  }
}
