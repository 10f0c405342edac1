// PNG observations as the values that the official loader gives a trainer, and back.
import { decode, encode } from 'fast-png';
import { RetakeError } from './errors.ts';
import type { ImageLayout, Sensor } from './model.ts';
import { pngSize, splitPngs } from './png.ts';
import { sequence } from './sequence.ts';
import { imageSize, RGB, valueCount, type ImageSize } from './spec.ts';

export const BRIGHTEST = 255;
const LEVELS = Float32Array.from({ length: BRIGHTEST + 1 }, (_, byte) => byte / BRIGHTEST);

/** One stored channel. Its value for pixel `p` is `data[p * stride]`. */
interface Plane {
  readonly data: Uint8Array;
  readonly stride: number;
}

/** Whether each value is one stored byte over 255, and not the mean of several, as grey is. */
export function hasBytePixels(sensor: Sensor): boolean {
  return sensor.encoding === 'png' && channelSources(sensor).every(({ length }) => length === 1);
}

/** One observation's values from 0 to 1, by default in the order of the sensor's shape. */
export function decodePixels(
  sensor: Sensor,
  pngs: Uint8Array,
  layout = sensor.layout,
): Float32Array {
  const { area, pixelStep, channelStep } = stepsOf(sensor, layout);
  const channels = decodeChannels(sensor, pngs);
  const values = new Float32Array(area * channels.length);
  channels.forEach((planes, channel) => {
    const first = channel * channelStep;
    // Each sum is rounded to 32 bits, as NumPy's are.
    for (const { data, stride } of planes) {
      for (let pixel = 0; pixel < area; pixel++) {
        values[first + pixel * pixelStep]! += LEVELS[data[pixel * stride]!]!;
      }
    }
    if (planes.length === 1) return;
    for (let pixel = 0; pixel < area; pixel++) values[first + pixel * pixelStep]! /= planes.length;
  });
  return values;
}

/** The values of a column of PNGs, end to end. */
export function decodeColumn<Values extends Float32Array | Uint8Array>(
  sensor: Sensor,
  column: readonly Uint8Array[],
  Column: new (length: number) => Values,
  decodeOne: (sensor: Sensor, pngs: Uint8Array) => Values,
): Values {
  const width = valueCount(sensor.shape);
  const values = new Column(column.length * width);
  column.forEach((pngs, row) => values.set(decodeOne(sensor, pngs), row * width));
  return values;
}

/** As {@link decodePixels}, from 0 to 255. Only for a sensor that {@link hasBytePixels}. */
export function decodePixelBytes(
  sensor: Sensor,
  pngs: Uint8Array,
  layout = sensor.layout,
): Uint8Array {
  const { area, pixelStep, channelStep } = stepsOf(sensor, layout);
  const channels = decodeChannels(sensor, pngs);
  const bytes = new Uint8Array(area * channels.length);
  channels.forEach(([plane], channel) => {
    const { data, stride } = plane!;
    for (let pixel = 0, to = channel * channelStep; pixel < area; pixel++, to += pixelStep) {
      bytes[to] = data[pixel * stride]!;
    }
  });
  return bytes;
}

/** The RGB PNGs, end to end, that come nearest to decoding as `values`, which run from 0 to 1. */
export function encodePixels(
  sensor: Sensor,
  values: ArrayLike<number>,
  layout = sensor.layout,
): Uint8Array {
  const { width, height, channels } = sizeOf(sensor);
  const { area, pixelStep, channelStep } = stepsOf(sensor, layout);
  const pictures = Array.from(
    { length: Math.ceil((sensor.channelMapping.length || channels) / RGB) },
    () => new Uint8Array(area * RGB),
  );
  channelSources(sensor).forEach((sources, channel) => {
    const shares = sources.length;
    sources.forEach((source, share) => {
      const picture = pictures[Math.floor(source / RGB)]!;
      for (let pixel = 0; pixel < area; pixel++) {
        const value = Math.max(0, Math.min(1, values[channel * channelStep + pixel * pixelStep]!));
        // Whole shares that add up to the total, so that their mean is the value.
        const total = Math.round(value * BRIGHTEST * shares);
        picture[pixel * RGB + (source % RGB)] = Math.floor((total + share) / shares);
      }
    });
  });
  return Buffer.concat(pictures.map((data) => encode({ width, height, channels: RGB, data })));
}

/** For each channel of the observation, the stored channels whose mean it is. */
function channelSources(sensor: Sensor, firstPngChannels = RGB): number[][] {
  const { channels } = sizeOf(sensor);
  const { channelMapping } = sensor;

  if (channelMapping.length > 0) {
    return sequence(channels).map((channel) =>
      sequence(channelMapping.length).filter((source) => channelMapping[source] === channel),
    );
  }
  return channels === 1
    ? [sequence(firstPngChannels)]
    : sequence(channels).map((channel) => [channel]);
}

function decodeChannels(sensor: Sensor, pngs: Uint8Array): Plane[][] {
  const { width, height } = sizeOf(sensor);
  const planes = splitPngs(pngs).flatMap((png) => {
    const size = pngSize(png);
    if (size?.width !== width || size.height !== height) undecodable(sensor);
    const { data, channels, depth } = decode(png);
    if (depth !== 8) undecodable(sensor);
    return Array.from({ length: channels }, (_, channel) => ({
      data: (data as Uint8Array).subarray(channel),
      stride: channels,
    }));
  });
  return channelSources(sensor, planes[0]?.stride).map((sources) =>
    sources.length > 0
      ? sources.map((source) => planes[source] ?? undecodable(sensor))
      : undecodable(sensor),
  );
}

function stepsOf(
  sensor: Sensor,
  layout: ImageLayout | undefined,
): { area: number; pixelStep: number; channelStep: number } {
  const { width, height, channels } = sizeOf(sensor);
  const area = width * height;
  return layout === 'chw'
    ? { area, pixelStep: 1, channelStep: area }
    : { area, pixelStep: channels, channelStep: 1 };
}

function sizeOf(sensor: Sensor): ImageSize {
  return imageSize(sensor) ?? undecodable(sensor);
}

function undecodable({ name, shape }: Sensor): never {
  throw new RetakeError(
    'corrupt-image',
    `A PNG of the sensor "${name}" does not give its shape [${shape.join(', ')}].`,
    'Repair the file first.',
  );
}
