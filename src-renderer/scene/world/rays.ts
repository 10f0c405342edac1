import type { Fan } from '#service';
import { Box3, MathUtils, Vector3 } from 'three';
import { readingsOf, type Frame, type Subject } from '../frames.ts';
import { AGENT_COLOUR, categoryColour, NEUTRAL_COLOUR, type LegendEntry } from '../colours.ts';
import { unitOf, type Layer } from './layer.ts';

/** Fewer say too little of how far the agent usually sees. */
const LEAST_HITS = 200;

/** Degrees to the right of ahead. */
function rayDegrees({ angles, order, rays, maxDegrees }: Fan, ray: number): number {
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

/** `share` is of the ray's length. */
function hitOf(
  { start, tags }: Fan,
  values: ArrayLike<number>,
  ray: number,
): { tag: string | undefined; share: number } | undefined {
  const first = start + ray * (tags.length + 2);
  const tag = tags.find((_, offset) => values[first + offset]);
  const share = values[first + tags.length + 1] ?? 0;
  // Up to ML-Agents 0.11, a ray that hit no listed tag has no distance.
  return values[first + tags.length] || !(share > 0 || tag) ? undefined : { tag, share };
}

/** The share of the rays' length that nearly all hits are within, so a corridor fills the view. */
function usualReach(subject: Subject, fan: Fan, sample: readonly Frame[]): number {
  const shares = sample.flatMap((frame) => {
    const [values = []] = readingsOf(subject, frame, fan.sensor);
    return Array.from(
      { length: fan.rays },
      (_, ray) => hitOf(fan, values, ray)?.share ?? [],
    ).flat();
  });
  if (shares.length < LEAST_HITS) return 1;
  const sorted = Float32Array.from(shares).sort();
  return MathUtils.clamp(1.2 * sorted[Math.floor(0.95 * sorted.length)]!, 0.1, 1);
}

/** What the agent's rays hit, seen from behind it. */
export function raysLayer(subject: Subject, sample: readonly Frame[]): Layer {
  const { fans } = subject.binding;
  const colours = new Map<string, string>();
  for (const fan of fans) {
    fan.tags.forEach((tag, index) => {
      if (!colours.has(tag))
        colours.set(tag, fan.colours[index] ?? categoryColour(colours.size + 1));
    });
  }
  const rays = fans.map((fan) => Array.from({ length: fan.rays }, (_, ray) => endsOf(fan, ray)));
  const bounds = new Box3().setFromPoints(
    rays.flatMap((fan, index) => {
      const reach = usualReach(subject, fans[index]!, sample);
      return fan.flatMap(([start, end]) => [start, start.clone().lerp(end, reach)]);
    }),
  );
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
        rays[index]!.forEach(([start, end], ray) => {
          const found = hitOf(fan, values, ray);
          if (!found) {
            sketch.span('faintLine', start, end, 0.2 * unit, NEUTRAL_COLOUR);
            return;
          }
          const colour = colours.get(found.tag ?? '') ?? NEUTRAL_COLOUR;
          const hit = start.clone().lerp(end, found.share);
          sketch.span('line', start, hit, 0.28 * unit, colour);
          sketch.put('bead', hit, 2.6 * unit, colour);
        });
      });
    },
  };
}
