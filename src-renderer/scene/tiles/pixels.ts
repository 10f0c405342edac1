import type { Sensor } from '#service';
import { decode } from 'fast-png';
import { valuesOf, type Frame } from '../frames.ts';

/** The type and checksum of the chunk that ends every PNG. */
const PNG_END = [0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82];

export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  /** Top row first, channel fastest. */
  readonly values: Float32Array;
}

export function imageSize({ shape, layout }: Sensor): Omit<Pixels, 'values'> {
  const [first = 0, second = 0, third = 0] = shape;
  return layout === 'chw'
    ? { channels: first, height: second, width: third }
    : { height: first, width: second, channels: third };
}

/** What the trainer makes of an image observation. Nothing if its PNG is corrupt. */
export function pixelsOf(sensor: Sensor, frame: Frame, index: number): Pixels | undefined {
  const size = imageSize(sensor);
  const column = frame.chunk.observations[index];
  if (!Array.isArray(column)) return { ...size, values: valuesOf(frame, index) };
  try {
    return { ...size, values: decodeChannels(column[frame.row]!, size, sensor.channelMapping) };
  } catch {
    return undefined;
  }
}

function decodeChannels(
  bytes: Uint8Array,
  { width, height, channels }: Omit<Pixels, 'values'>,
  mapping: readonly number[],
): Float32Array {
  const planes = splitPngs(bytes).flatMap((png) => {
    // The size is tested before decoding, so that a damaged one cannot claim gigabytes.
    const header = new DataView(png.buffer, png.byteOffset + 16, 8);
    if (header.getUint32(0) !== width || header.getUint32(4) !== height) throw new RangeError();
    const image = decode(png);
    return Array.from({ length: image.channels }, (_, offset) => ({ image, offset }));
  });
  const targetOf = (plane: number): number =>
    mapping.length > 0 ? (mapping[plane] ?? -1) : channels === 1 && plane < 3 ? 0 : plane;

  const values = new Float32Array(width * height * channels);
  for (let channel = 0; channel < channels; channel++) {
    const sources = planes.filter((_, plane) => targetOf(plane) === channel);
    for (const { image, offset } of sources) {
      for (let pixel = 0; pixel < width * height; pixel++) {
        values[pixel * channels + channel]! +=
          image.data[pixel * image.channels + offset]! / (255 * sources.length);
      }
    }
  }
  return values;
}

/** An observation of more than three channels holds several PNGs, end to end. */
function splitPngs(bytes: Uint8Array): Uint8Array[] {
  const pngs: Uint8Array[] = [];
  let start = 0;
  for (let at = bytes.indexOf(PNG_END[0]!); at >= 0; at = bytes.indexOf(PNG_END[0]!, at + 1)) {
    if (PNG_END.every((byte, offset) => bytes[at + offset] === byte))
      pngs.push(bytes.subarray(start, (start = at + PNG_END.length)));
  }
  return pngs.length > 0 ? pngs : [bytes];
}
