import { short } from '../../ui/format.ts';
import { readingsOf, slicesOf, type Frame, type Subject } from '../frames.ts';
import { sensorName } from '../names.ts';
import { categoryColour, type LegendEntry } from '../colours.ts';
import type { Palette } from '../palette.ts';
import { paintBars, paintGrid, paintPicture } from './paint.ts';
import { pixelsOf } from './pixels.ts';

const MAX_PICTURES = 24;
const MAX_SPELLED_VALUES = 8;

/** A flat picture of one sensor, or of one of its stacks or channels. */
export interface Tile {
  readonly caption: string;
  readonly legend?: readonly LegendEntry[];
  /** Its pixels are the sensor's own, and must not be smoothed. */
  readonly isExact?: boolean;
  /** Absent if the frame's image cannot be decoded. */
  readonly paint?: (canvas: HTMLCanvasElement, theme: Palette) => void;
}

/** Vectors get a tile only `withVectors`, since the 3D view shows them better. */
export function tilesOf(subject: Subject, frame: Frame, withVectors: boolean): Tile[] {
  return subject.spec.sensors.flatMap(({ shape, layout }, sensor) => {
    if (layout) return imageTiles(subject, frame, sensor);
    if (shape.length === 1 && !withVectors) return [];
    const name = sensorName(subject.spec, sensor);
    const rows = slicesOf(subject, frame, sensor);
    const present = readingsOf(subject, frame, sensor).length;
    const newest = [...(rows.at(-1) ?? [])];
    const detail =
      shape.length === 2
        ? `${present} of ${rows.length} entities`
        : newest.length <= MAX_SPELLED_VALUES && newest.map(short).join('; ');
    return {
      caption: detail ? `${name}: ${detail}` : name,
      paint: (canvas, theme) => paintBars(canvas, rows, theme),
    } satisfies Tile;
  });
}

function imageTiles({ spec, binding }: Subject, frame: Frame, sensor: number): Tile[] {
  const { stacks = 1, view, names = [], colours = [] } = binding.sensors[sensor] ?? {};
  const name = sensorName(spec, sensor);
  const pixels = pixelsOf(spec.sensors[sensor]!, frame, sensor);
  const { channels } = pixels;
  const perStack = channels % stacks === 0 ? channels / stacks : channels;
  const legend = Array.from({ length: perStack }, (_, channel) => ({
    name: names[channel] ?? `channel ${channel}`,
    colour: colours[channel] ?? categoryColour(channel + 1),
  }));
  const isWhole = view === 'grid' || (view !== 'planes' && (perStack === 1 || perStack === 3));
  const count = isWhole ? perStack : 1;

  return Array.from({ length: Math.min(MAX_PICTURES, channels / count) }, (_, picture): Tile => {
    const age = Math.floor((picture * count) / perStack);
    const channel = (picture * count) % perStack;
    const first = channels - (age + 1) * perStack + channel;
    const parts = [name, !isWhole && legend[channel]!.name, age > 0 && `${age} back`];
    const caption = parts.filter(Boolean).join(', ');
    if (pixels.values.every(Number.isNaN)) return { caption };
    if (view !== 'grid')
      return {
        caption,
        isExact: true,
        paint: (canvas) => paintPicture(canvas, pixels, first, count),
      };
    const used = legend.map(({ colour }) => colour);
    return {
      caption,
      legend,
      paint: (canvas, theme) => paintGrid(canvas, pixels, first, used, theme),
    };
  });
}
