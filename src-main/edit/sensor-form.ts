import type { Sensor } from '../demo/model.ts';
import { sequence } from '../demo/sequence.ts';
import { imageShape, imageSize, RGB, stackingOf, valueCount } from '../demo/spec.ts';
import { NOTHING } from './number-list.ts';

const VECTOR_NAME = /^VectorSensor_size\d+$/;

/**
 * Every observation is rows of stacked frames of channels, in that order and oldest frame first. A
 * vector is one row, a buffer has one for each entity, and an image one for each pixel.
 */
export interface SensorForm {
  readonly rows: number;
  readonly stacks: number;
  readonly channels: number;
}

export function formOf(sensor: Sensor): SensorForm {
  const width = imageSize(sensor)?.channels ?? sensor.shape.at(-1) ?? 1;
  const { stacks: named = 1 } = stackingOf(sensor);
  const stacks = width % named === 0 ? named : 1;
  return { rows: valueCount(sensor.shape) / width, stacks, channels: width / stacks };
}

/** What stays of a sensor's name when its size or stack count changes. */
export function lastingName(sensor: Sensor): string {
  return stackingOf(sensor).innerName.replace(VECTOR_NAME, 'VectorSensor');
}

/** The sensor as Unity would declare it with these counts. */
export function withForm(sensor: Sensor, stacks: number, channels: number): Sensor {
  const size = imageSize(sensor);
  const width = stacks * channels;
  const inner = stackingOf(sensor).innerName.replace(VECTOR_NAME, `VectorSensor_size${channels}`);
  return {
    ...sensor,
    name: stacks > 1 ? `StackingSensor_size${stacks}_${inner}` : inner,
    shape: size
      ? imageShape({ ...size, channels: width }, sensor.layout!)
      : [...sensor.shape.slice(0, -1), width],
    channelMapping: sensor.encoding === 'png' ? stackMapping(stacks, channels) : [],
  };
}

/** Each stacked frame fills whole RGB pictures, and a grey one is the mean of its picture. */
function stackMapping(stacks: number, channels: number): number[] {
  if (stacks === 1) return [];
  return sequence(stacks).flatMap((frame) =>
    sequence(RGB * Math.ceil(channels / RGB)).map((stored) => {
      if (channels === 1) return frame;
      return stored < channels ? frame * channels + stored : NOTHING;
    }),
  );
}
