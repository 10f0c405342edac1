import { Missing, type Chunk, type Sensor } from '../../demo/model.ts';
import { sensorLabel, valueCount } from '../../demo/spec.ts';
import { listed } from '../../demo/words.ts';
import type { DataCheck } from '../check.ts';
import { isIdleAt } from '../streaks.ts';

/** In fewer frames, stillness proves nothing. */
const MIN_FRAMES = 30;
/** A world may well stand still until the player does something. */
const MIN_ACTIONS = 10;

/** Tracks which channels of a sensor have kept their first value. */
class StillChannels {
  channels: Int32Array;
  readonly width: number;
  #first: Float32Array | undefined;

  constructor(sensor: Sensor) {
    this.width = valueCount(sensor.shape);
    this.channels = new Int32Array(this.width).map((_, channel) => channel);
  }

  observe(column: Float32Array, { missing, length }: Chunk): void {
    const { width, channels } = this;
    const first = (this.#first ??= column.slice(0, width));
    let count = channels.length;
    for (let row = 0; row < length && count > 0; row++) {
      if (missing[row]! & Missing.Observation) continue;
      let still = 0;
      for (let index = 0; index < count; index++) {
        const channel = channels[index]!;
        if (column[row * width + channel] === first[channel]) channels[still++] = channel;
      }
      count = still;
    }
    this.channels = channels.subarray(0, count);
  }
}

export const deadChannels: DataCheck = (spec) => {
  const watched = spec.sensors.flatMap((sensor, index) =>
    sensor.layout ? [] : { sensor, index, still: new StillChannels(sensor) },
  );
  let frames = 0;
  let actions = 0;
  return {
    observe(chunk) {
      frames += chunk.length;
      for (let row = 0; row < chunk.length && actions < MIN_ACTIONS; row++)
        actions += Number(!isIdleAt(chunk, row));
      for (const { index, still } of watched) {
        still.observe(chunk.observations[index] as Float32Array, chunk);
      }
    },
    conclude() {
      const dead = watched.filter(({ still }) => still.channels.length === still.width);
      const places = watched.flatMap(({ sensor, index, still: { channels, width } }) => {
        if (channels.length === width) return `all of ${sensorLabel(spec, index)}`;
        // Rays and entity lists are mostly flags for things that may never have come into view.
        const isSparse = sensor.shape.length > 1 || /ray/i.test(sensor.name);
        if (isSparse || channels.length === 0) return [];
        const noun = channels.length === 1 ? 'channel' : 'channels';
        return `${noun} ${listed(channels)} of ${sensorLabel(spec, index)}`;
      });
      if (frames < MIN_FRAMES || places.length === 0) return [];
      const isBlind = dead.length === spec.sensors.length;
      if (isBlind && actions < MIN_ACTIONS) return [];
      const meaning = isBlind
        ? 'The agent is blind, and cannot learn when to do what. Check CollectObservations.'
        : 'That is harmless if they are constants or flags for what never happened.';
      const message = `These keep one value throughout: ${places.join('; ')}. ${meaning}`;
      return [{ code: 'dead-channels', severity: isBlind ? 'warning' : 'note', message }];
    },
  };
};
