import type { Scene } from '#service';
import { Box3, Vector3 } from 'three';
import { valuesOf, type Frame } from '../frames.ts';
import { AGENT_COLOUR } from '../colours.ts';
import { unitOf, type Layer } from './layer.ts';

/** For values that fit no body: each frame is a point along the first principal components. */
export function pathsLayer(
  axes: Scene['axes'],
  sensors: readonly number[],
  seen: readonly Frame[],
): Layer {
  function locate(frame: Frame): Vector3 | undefined {
    const parts = sensors.map((sensor) => valuesOf(frame, sensor));
    const [first = 0, second = 0, third = 0] = axes.map(({ weights, offset }) => {
      let [sum, channel] = [-offset, 0];
      for (const values of parts) for (const value of values) sum += value * weights[channel++]!;
      return sum;
    });
    return Number.isFinite(first) ? new Vector3(first, third, second) : undefined;
  }
  const bounds = new Box3().setFromPoints(seen.flatMap((frame) => locate(frame) ?? []));
  const unit = unitOf(bounds);
  bounds.expandByScalar(2 * unit);
  const share = Math.round(100 * axes.reduce((sum, axis) => sum + axis.share, 0));

  return {
    name: 'Paths',
    caption: `Not a place: the first ${axes.length} principal components, with ${share}% of the variance`,
    legend: [],
    bounds,
    viewpoint: new Vector3(0.3, 0.7, -1),
    locate,
    draw(sketch, frame, past) {
      sketch.trail(
        [...past, frame].flatMap((then) => locate(then) ?? []),
        0.55 * unit,
        AGENT_COLOUR,
      );
      const at = locate(frame);
      if (!at) return;
      sketch.put('sphere', at, 3.4 * unit, AGENT_COLOUR);
      sketch.span('faintLine', at, at.clone().setY(bounds.min.y), 0.2 * unit, AGENT_COLOUR);
    },
  };
}
