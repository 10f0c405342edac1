import type { Fan } from '#service';
import { Box3, MathUtils, Vector3 } from 'three';
import { readingsOf, type Subject } from '../frames.ts';
import { AGENT_COLOUR, categoryColour, NEUTRAL_COLOUR, type LegendEntry } from '../palette.ts';
import { unitOf, type Layer } from './layer.ts';

/** Degrees to the right of ahead. */
export function rayDegrees({ angles, order, rays, maxDegrees }: Fan, ray: number): number {
  if (angles) return angles[ray] ?? 0;
  const step = maxDegrees / Math.max(1, Math.floor(rays / 2));
  if (order === 'sweep') return rays === 1 ? 0 : maxDegrees - ray * step;
  return Math.ceil(ray / 2) * (ray % 2 ? step : -step);
}

function endsOf(fan: Fan, ray: number): [start: Vector3, end: Vector3] {
  const angle = MathUtils.degToRad(rayDegrees(fan, ray));
  const [low, high] = fan.heights;
  return [
    new Vector3(0, low, 0),
    new Vector3(Math.sin(angle) * fan.length, high, Math.cos(angle) * fan.length),
  ];
}

/** What the agent's rays hit, seen from behind it. */
export function raysLayer(subject: Subject): Layer {
  const { fans } = subject.binding;
  const colours = new Map<string, string>();
  for (const fan of fans) {
    fan.tags.forEach((tag, index) => {
      if (!colours.has(tag))
        colours.set(tag, fan.colours[index] ?? categoryColour(colours.size + 1));
    });
  }
  const rays = fans.map((fan) => Array.from({ length: fan.rays }, (_, ray) => endsOf(fan, ray)));
  const bounds = new Box3().setFromPoints(rays.flat(2));
  const unit = unitOf(bounds);
  bounds.expandByScalar(2 * unit);
  const legend: LegendEntry[] = [...colours].map(([name, colour]) => ({ name, colour }));

  return {
    name: 'Rays',
    legend: legend.length > 0 ? legend : [{ name: 'hit', colour: NEUTRAL_COLOUR }],
    bounds,
    viewpoint: new Vector3(0, 1.25, -1),
    draw(sketch, frame) {
      sketch.put('arrow', new Vector3(), 5 * unit, AGENT_COLOUR);
      fans.forEach((fan, index) => {
        const [values = []] = readingsOf(subject, frame, fan.sensor);
        const tags = fan.tags.length;
        rays[index]!.forEach(([start, end], ray) => {
          const first = fan.start + ray * (tags + 2);
          const tag = fan.tags.find((_, offset) => values[first + offset]);
          const share = values[first + tags + 1] ?? 0;
          // Up to ML-Agents 0.11, a ray that hit no listed tag has no distance.
          if (values[first + tags] || !(share > 0 || tag)) {
            sketch.span('faintLine', start, end, 0.2 * unit, NEUTRAL_COLOUR);
            return;
          }
          const colour = colours.get(tag ?? '') ?? NEUTRAL_COLOUR;
          const hit = start.clone().lerp(end, share);
          sketch.span('line', start, hit, 0.28 * unit, colour);
          sketch.put('bead', hit, 2.6 * unit, colour);
        });
      });
    },
  };
}
