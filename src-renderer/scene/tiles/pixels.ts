import type { Sensor } from '#service';
import { valuesOf, type Frame } from '../frames.ts';

export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  /** Top row first, channel fastest, as Unity writes them under either layout. */
  readonly values: Float32Array;
}

export function pixelsOf({ shape, layout }: Sensor, frame: Frame, sensor: number): Pixels {
  const [height = 0, width = 0] = shape.slice(layout === 'chw' ? 1 : 0);
  const values = valuesOf(frame, sensor);
  return { height, width, channels: values.length / (width * height), values };
}
