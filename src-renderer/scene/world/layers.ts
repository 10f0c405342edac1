import type { BehaviorSpec, Scene } from '#service';
import { stateSensors } from '#vocabulary';
import type { Frame } from '../frames.ts';
import { bodiesLayer } from './bodies.ts';
import type { Layer } from './layer.ts';
import { pathsLayer } from './paths.ts';
import { raysLayer } from './rays.ts';

const FRAMES_FOR_BOUNDS = 2000;

/** The ways to see a behaviour in 3D, the most telling first. */
export function layersOf(
  spec: BehaviorSpec,
  { binding, axes }: Scene,
  sample: readonly Frame[],
): Layer[] {
  const subject = { spec, binding };
  const every = Math.ceil(sample.length / FRAMES_FOR_BOUNDS);
  const seen = sample.filter((_, index) => index % every === 0);
  return [
    ...(binding.fans.length > 0 ? [raysLayer(subject, seen)] : []),
    ...(binding.bodies.length > 0 ? [bodiesLayer(subject, seen)] : []),
    ...(axes.length > 1 ? [pathsLayer(axes, stateSensors(spec), seen)] : []),
  ];
}
