import type { Sensor } from '#service';
import { imageSize } from '#vocabulary';
import { valuesOf, type Frame } from '../frames.ts';

export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  /** Top row first, channel fastest, as Unity writes them under either layout. */
  readonly values: Float32Array;
}

export function pixelsOf(camera: Sensor, frame: Frame, sensor: number): Pixels {
  return { ...imageSize(camera)!, values: valuesOf(frame, sensor) };
}
