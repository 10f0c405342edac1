import type { Sensor } from '../demo/model.ts';
import { imageShape, imageSize, valueCount } from '../demo/spec.ts';
import { NOTHING, sequence } from './number-list.ts';

const STACK_PREFIX = /^StackingSensor_size(\d+)_/;
const VECTOR_NAME = /^VectorSensor_size\d+$/;
export const RGB = 3;

/**
 * Every observation is rows of stacked frames of channels, in that order and oldest frame first. A
 * vector is one row, a buffer has one for each entity, and an image one for each pixel.
 */
export interface SensorForm {
  readonly rows: number;
  readonly stacks: number;
  readonly channels: number;
}

/** Only its name tells that a sensor is stacked, and before ML-Agents 0.25 it has none. */
export function formOf(sensor: Sensor): SensorForm {
  const width = imageSize(sensor)?.channels ?? sensor.shape.at(-1) ?? 1;
  const named = Number(STACK_PREFIX.exec(sensor.name)?.[1]);
  const stacks = width % named === 0 ? named : 1;
  return { rows: valueCount(sensor.shape) / width, stacks, channels: width / stacks };
}

/** What stays of a sensor's name when its size or stack count changes. */
export function lastingName({ name }: Sensor): string {
  return name.replace(STACK_PREFIX, '').replace(VECTOR_NAME, 'VectorSensor');
}

/** The sensor as Unity would declare it with these counts. */
export function withForm(sensor: Sensor, stacks: number, channels: number): Sensor {
  const size = imageSize(sensor);
  const width = stacks * channels;
  const inner = sensor.name
    .replace(STACK_PREFIX, '')
    .replace(VECTOR_NAME, `VectorSensor_size${channels}`);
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
