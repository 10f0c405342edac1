import { End, type Chunk, type ObservationColumn, type Sensor } from '../../demo/model.ts';
import { inspectPngs } from '../../demo/png.ts';
import { RangeList } from '../../demo/ranges.ts';
import { imageSize, sensorLabel, valueCount, type ImageSize } from '../../demo/spec.ts';
import { counted } from '../../demo/words.ts';
import { dropSteps, type DataCheck, type Diagnosis } from '../check.ts';
import { isIdleAt, Streaks } from '../streaks.ts';

/** A fade or a pause is shorter than this. */
const LONG_FRAMES = 50;
/** The fewest frames from which to say that a whole recording is black or frozen. */
const MIN_FRAMES = 5;

type Picture = 'corrupt' | 'black' | 'lit';

/** One pass over a camera's frames, since each is inflated only once. */
class CameraWatch {
  readonly corrupt = new RangeList();
  readonly black = new Streaks(LONG_FRAMES);
  readonly frozen = new Streaks(LONG_FRAMES);
  frames = 0;
  changes = 0;
  hasActed = false;
  #previous: Uint8Array = new Uint8Array();
  #picture: Picture = 'corrupt';

  constructor(
    readonly sensor: Sensor,
    readonly size: ImageSize,
    readonly label: string,
  ) {}

  observe(column: ObservationColumn, chunk: Chunk): void {
    const frameBytes = 4 * valueCount(this.sensor.shape);
    for (let row = 0; row < chunk.length; row++, this.frames++) {
      const bytes = Array.isArray(column)
        ? column[row]!
        : new Uint8Array(column.buffer, column.byteOffset + row * frameBytes, frameBytes);
      const isRepeat = Buffer.compare(bytes, this.#previous) === 0;
      if (!isRepeat) {
        this.#picture = this.#judge(bytes);
        this.changes++;
      }
      this.#previous = bytes;
      // A still picture is natural while the player does nothing.
      const acts = chunk.ends[row] === End.None && !isIdleAt(chunk, row);
      this.hasActed ||= acts;
      if (this.#picture === 'corrupt') this.corrupt.add(this.frames);
      this.black.add(this.frames, this.#picture === 'black');
      if (acts || !isRepeat) this.frozen.add(this.frames, isRepeat && this.#picture === 'lit');
    }
  }

  #judge(bytes: Uint8Array): Picture {
    if (this.sensor.encoding === 'floats') return bytes.some(Boolean) ? 'lit' : 'black';
    const contents = inspectPngs(bytes, this.size);
    const mapped = this.sensor.channelMapping.length;
    if (
      !contents ||
      (mapped ? contents.channels !== mapped : contents.channels < this.size.channels)
    ) {
      return 'corrupt';
    }
    return contents.isBlack ? 'black' : 'lit';
  }
}

export const cameras: DataCheck = (spec) => {
  const watches = spec.sensors.map((sensor, index) => {
    const size = imageSize(sensor);
    return size && new CameraWatch(sensor, size, sensorLabel(spec, index));
  });
  return {
    observe(chunk) {
      watches.forEach((watch, index) => watch?.observe(chunk.observations[index]!, chunk));
    },
    conclude: () =>
      watches.flatMap((watch) => (watch ? [...corruption(watch), ...stillness(watch)] : [])),
  };
};

function corruption({ corrupt: frames, label }: CameraWatch): Diagnosis[] {
  if (frames.count === 0) return [];
  return [
    {
      code: 'corrupt-image',
      severity: 'error',
      message: `The PNG of ${label} is damaged, or not of the declared size, on ${counted(frames.count, 'step')}. The trainer fails there.`,
      frames,
      fix: { label: 'Drop those steps, and end an episode at each', cuts: { frames } },
    },
  ];
}

function stillness(watch: CameraWatch): Diagnosis[] {
  const { black, frozen, frames, label } = watch;
  if (frames < MIN_FRAMES || watch.corrupt.count === frames) return [];
  const advice = 'Check that the sensor has the right camera, and that graphics are on.';
  const whole = (code: Diagnosis['code'], state: string): Diagnosis[] => [
    { code, severity: 'warning', message: `Every picture of ${label} is ${state}. ${advice}` },
  ];
  if (black.total === frames) return whole('black-camera', 'black');
  if (watch.changes === 1 && watch.hasActed) return whole('frozen-camera', 'the same');
  // A grid is rightly empty or still while nothing is near.
  if (/grid/i.test(label)) return [];
  const stretches = [
    ['black-camera', black.long, 'is black'],
    ['frozen-camera', frozen.long, 'does not change, though the player acts,'],
  ] as const;
  return stretches
    .filter(([, { count }]) => count > 0)
    .map(([code, ranges, state]) => ({
      code,
      severity: 'warning',
      message: `The picture of ${label} ${state} for ${counted(ranges.count, 'step')}. ${advice}`,
      frames: ranges,
      choices: { drop: dropSteps(ranges) },
    }));
}
