// Episodes as plain objects, for tests to state and compare.
import { encode as encodePng } from 'fast-png';
import { sourceOf, type ByteSink } from '../demo/byte-source.ts';
import { FrameReader } from '../demo/frame-reader.ts';
import {
  End,
  type ActionSpec,
  type BehaviorSpec,
  type Chunk,
  type Recording,
  type Sensor,
} from '../demo/model.ts';
import { actionWidth, maskWidth } from '../demo/spec.ts';
import { surveyDemo } from '../demo/survey.ts';
import { DemoWriter } from '../demo/writer.ts';
import { vectorSensor } from '../sandbox/game.ts';

export interface PlainFrame {
  /** Per sensor: its values, or its PNG bytes. */
  readonly observations: readonly (readonly number[] | Uint8Array)[];
  /** Earned on the way here. */
  readonly reward: number;
  /** Absent on an episode's last frame. */
  readonly action?: readonly number[];
  /** 1 for forbidden; absent if nothing is. */
  readonly mask?: readonly number[];
  readonly missing?: number;
  readonly byModel?: boolean;
}

export interface PlainEpisode {
  readonly frames: readonly PlainFrame[];
  readonly end: End;
}

export function specOf(
  actions: Partial<ActionSpec> = { continuous: 2 },
  sensors: readonly Sensor[] = [vectorSensor(3)],
): BehaviorSpec {
  const { continuous = 0, branches = [] } = actions;
  return {
    name: 'Walker?team=0',
    sensors,
    actions: { continuous, branches },
    actionCounts: { continuous, discrete: branches.length },
    actionNames: [],
  };
}

/** An RGB PNG of one shade, with a mark that tells it from others of that shade. */
export function png(width: number, height: number, shade: number): Uint8Array {
  const data = new Uint8Array(width * height * 3).fill(shade % 256);
  data[0] = Math.floor(shade / 256) % 256 || data[0]!;
  return encodePng({ width, height, channels: 3, data });
}

/** Play with no fault: every observation differs, and every action is valid and changes. */
export function healthyPlay(spec: BehaviorSpec, lengths: readonly number[]): PlainEpisode[] {
  let serial = 0;
  const observe = (sensor: Sensor): readonly number[] | Uint8Array => {
    if (sensor.encoding === 'png') {
      const [height = 0, width = 0] = sensor.shape.slice(sensor.layout === 'chw' ? 1 : 0);
      return png(width, height, serial);
    }
    const length = sensor.shape.reduce((product, size) => product * size);
    return Array.from({ length }, (_, index) => serial + index / 4);
  };
  const act = (): number[] => [
    ...Array.from(
      { length: spec.actions.continuous },
      (_, index) => (((serial + index) % 7) + 1) / 8,
    ),
    ...spec.actions.branches.map((size) => (size > 2 ? 1 + (serial % (size - 1)) : serial % size)),
  ];
  return lengths.map((steps) => ({
    end: End.Terminated,
    frames: Array.from({ length: steps + 1 }, (_, step): PlainFrame => {
      serial++;
      const reward = step === 0 ? 0 : step === steps ? 1 : 0.25;
      return {
        observations: spec.sensors.map(observe),
        reward,
        ...(step < steps && { action: act() }),
      };
    }),
  }));
}

export function toRecording(
  spec: BehaviorSpec,
  episodes: readonly PlainEpisode[],
  chunkFrames = 7,
): Recording {
  const all = episodes.flatMap(({ frames, end }) =>
    frames.map((frame, index) => ({ ...frame, end: index === frames.length - 1 ? end : End.None })),
  );
  const zeros = (length: number): number[] => new Array<number>(length).fill(0);
  const chunks: Chunk[] = [];
  for (let start = 0; start < all.length; start += chunkFrames) {
    const frames = all.slice(start, start + chunkFrames);
    const { length } = frames;
    chunks.push({
      start,
      length,
      observations: spec.sensors.map(({ encoding }, sensor) => {
        const values = frames.map(({ observations }) => observations[sensor]!);
        return encoding === 'png'
          ? (values as Uint8Array[])
          : Float32Array.from((values as number[][]).flat());
      }),
      actions: Float32Array.from(
        frames.flatMap(({ action }) => action ?? zeros(actionWidth(spec))),
      ),
      masks: Uint8Array.from(frames.flatMap(({ mask }) => mask ?? zeros(maskWidth(spec.actions)))),
      rewards: Float32Array.from(frames, ({ reward }) => reward),
      groupRewards: new Float32Array(length),
      groupIds: new Int32Array(length),
      agentIds: new Int32Array(length),
      byModel: Uint8Array.from(frames, ({ byModel }) => Number(byModel ?? false)),
      ends: Uint8Array.from(frames, ({ end }) => end),
      missing: Uint8Array.from(frames, ({ missing }) => missing ?? 0),
    });
  }
  return { spec, chunks };
}

export function toEpisodes({ chunks }: Pick<Recording, 'chunks'>): PlainEpisode[] {
  const episodes: PlainEpisode[] = [];
  let frames: PlainFrame[] = [];
  for (const chunk of chunks) {
    for (let row = 0; row < chunk.length; row++) {
      const rowOf = (column: Float32Array | Uint8Array): number[] => {
        const width = column.length / chunk.length;
        return [...column.subarray(row * width, (row + 1) * width)];
      };
      const end = chunk.ends[row] as End;
      const mask = rowOf(chunk.masks);
      frames.push({
        observations: chunk.observations.map((column) =>
          Array.isArray(column) ? new Uint8Array(column[row]!) : rowOf(column),
        ),
        reward: chunk.rewards[row]!,
        ...(end === End.None && { action: rowOf(chunk.actions) }),
        ...(mask.includes(1) && { mask }),
        ...(chunk.byModel[row] && { byModel: true }),
        ...(chunk.missing[row] && { missing: chunk.missing[row] }),
      });
      if (end === End.None) continue;
      episodes.push({ frames, end });
      frames = [];
    }
  }
  return episodes;
}

/** Each observation with the action beside it, which is what cloning learns from. */
export function pairsOf(
  episodes: readonly PlainEpisode[],
): Pick<PlainFrame, 'observations' | 'action'>[] {
  return episodes
    .flatMap(({ frames }) => frames.slice(0, -1))
    .map(({ observations, action }) => ({ observations, action }));
}

export function collectBytes(write: (sink: ByteSink) => void): Uint8Array {
  const pieces: { bytes: Uint8Array; offset: number }[] = [];
  write({ write: (bytes, offset) => pieces.push({ bytes: Uint8Array.from(bytes), offset }) });
  const whole = new Uint8Array(
    pieces.reduce((end, { bytes, offset }) => Math.max(end, offset + bytes.length), 0),
  );
  for (const { bytes, offset } of pieces) whole.set(bytes, offset);
  return whole;
}

/** A file as Retake records it. */
export function writeDemo({ spec, chunks }: Recording, actionScale = 1): Uint8Array {
  return collectBytes((sink) => {
    const writer = new DemoWriter(
      sink,
      spec,
      { pairing: 'recorded', actionScale, source: '' },
      'Test',
    );
    for (const chunk of chunks) writer.write(chunk);
    writer.close();
  });
}

export function readDemo(bytes: Uint8Array): { spec: BehaviorSpec; episodes: PlainEpisode[] } {
  const source = sourceOf(bytes);
  const { plan } = surveyDemo(source);
  return { spec: plan.spec, episodes: toEpisodes({ chunks: new FrameReader(source, plan) }) };
}
