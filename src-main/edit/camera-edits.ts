import type { Recording, Sensor } from '../demo/model.ts';
import { sequence } from '../demo/sequence.ts';
import { imageShape, imageSize, RGB, valueCount, type ImageSize } from '../demo/spec.ts';
import { counted } from '../demo/words.ts';
import { mapSensor } from './map-sensor.ts';
import { misfit } from './misfit.ts';
import { NOTHING, numbersOf } from './number-list.ts';
import type { Handlers, Operation } from './operations.ts';
import { requireStorable, sensorOf } from './sensor-edits.ts';
import { formOf, withForm } from './sensor-form.ts';

type CameraEdit = 'resize' | 'grey' | 'store';

export const CAMERA_EDITS: Handlers<CameraEdit, Recording, Recording> = {
  resize(operation, recording) {
    const { sensor, size } = cameraOf(operation, recording);
    const { channels } = size;
    const { width, height } = operation;
    const shape = imageShape({ width, height, channels }, sensor.layout!);
    requireStorable(operation, valueCount(shape));
    const [across, down] = [coverage(size.width, width), coverage(size.height, height)];
    return mapSensor(recording, operation.sensor, { ...sensor, shape }, (from, to) => {
      let index = 0;
      for (const rows of down) {
        for (const columns of across) {
          for (let channel = 0; channel < channels; channel++) {
            let sum = 0;
            for (const row of rows) {
              for (const { pixel, share } of columns) {
                const value = from[(row.pixel * size.width + pixel) * channels + channel]!;
                sum += value * share * row.share;
              }
            }
            to[index++] = sum;
          }
        }
      }
    });
  },

  /** The plain mean, which is what both Unity and the trainer take. */
  grey(operation, recording) {
    const { sensor } = cameraOf(operation, recording);
    const { stacks, channels } = formOf(sensor);
    if (channels !== RGB) {
      throw misfit(
        operation,
        `its frames have ${counted(channels, 'channel')}, not red, green and blue`,
      );
    }
    const next = withForm(sensor, stacks, 1);
    // Unity stores a grey camera as colour PNGs too, so only the declaration has to change.
    if (sensor.encoding === 'png' && sensor.channelMapping.every((to, stored) => to === stored)) {
      const { spec, chunks } = recording;
      const sensors = spec.sensors.map((each, index) => (index === operation.sensor ? next : each));
      return { spec: { ...spec, sensors }, chunks };
    }
    return mapSensor(recording, operation.sensor, next, (from, to) => {
      for (let index = 0; index < to.length; index++) {
        to[index] = (from[RGB * index]! + from[RGB * index + 1]! + from[RGB * index + 2]!) / RGB;
      }
    });
  },

  store(operation, recording) {
    const { sensor, size } = cameraOf(operation, recording);
    const { encoding } = operation;
    const { stacks, channels } = formOf(sensor);
    const mapping = numbersOf(operation.mapping);
    if (mapping.length > 0 && (encoding !== 'png' || !isMappingOf(mapping, size.channels))) {
      const needs = `three entries for each PNG, and every channel from 0 to ${size.channels - 1}`;
      throw misfit(operation, `a channel mapping needs ${needs}`);
    }
    const usual = withForm({ ...sensor, encoding }, stacks, channels);
    const next = mapping.length > 0 ? { ...usual, channelMapping: mapping } : usual;
    return mapSensor(recording, operation.sensor, next, (from, to) => {
      if (encoding === 'png' && from.some((value) => value < 0 || value > 1)) {
        throw misfit(operation, 'the sensor has values outside 0 to 1, which a PNG cannot hold');
      }
      to.set(from);
    });
  },
};

function cameraOf(
  operation: Operation<CameraEdit>,
  recording: Recording,
): { sensor: Sensor; size: ImageSize } {
  const sensor = sensorOf(operation, recording);
  const size = imageSize(sensor);
  if (!size) throw misfit(operation, `its shape [${sensor.shape.join(', ')}] is not an image's`);
  return { sensor, size };
}

/** For each new pixel of one axis, the old pixels that it covers and their share of it. */
function coverage(oldLength: number, length: number): { pixel: number; share: number }[][] {
  return sequence(length).map((index) => {
    const [start, end] = [(index * oldLength) / length, ((index + 1) * oldLength) / length];
    return sequence(Math.ceil(end) - Math.floor(start), Math.floor(start)).map((pixel) => ({
      pixel,
      share: (Math.min(end, pixel + 1) - Math.max(start, pixel)) / (end - start),
    }));
  });
}

function isMappingOf(mapping: readonly number[], channels: number): boolean {
  const used = new Set(mapping.filter((channel) => channel !== NOTHING));
  return (
    mapping.length % RGB === 0 &&
    used.size === channels &&
    mapping.every((channel) => channel < channels)
  );
}
