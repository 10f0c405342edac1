import type { Body } from '#service';
import { Box3, MathUtils, Quaternion, Vector3 } from 'three';
import { readingsOf, type Frame, type Subject } from '../frames.ts';
import { categoryColour } from '../colours.ts';
import { unitOf, type Layer } from './layer.ts';
import type { Sketch } from './sketch.ts';

/** A velocity's arrow ends where the body would be after this long. */
const ARROW_SECONDS = 0.5;
const UP = new Vector3(0, 1, 0);

function read(values: Float32Array, channels: readonly (number | null)[]): number[] {
  return channels.map((channel) => {
    const value = channel === null ? 0 : values[channel];
    return Number.isFinite(value) ? value! : 0;
  });
}

function positionOf({ position, oneHot, scale, origin }: Body, values: Float32Array): Vector3 {
  const at = new Vector3(...read(values, position));
  if (oneHot)
    at.x += Math.max(0, values.subarray(oneHot.start, oneHot.start + oneHot.count).indexOf(1));
  return at.multiplyScalar(scale).add(new Vector3(...origin));
}

function rotationOf({ rotation, heading }: Body, values: Float32Array): Quaternion {
  if (heading) {
    const [turns = 0] = read(values, [heading.channel]);
    return new Quaternion().setFromAxisAngle(UP, MathUtils.degToRad(turns * heading.degrees));
  }
  if (!rotation) return new Quaternion();
  const turn = new Quaternion(...read(values, rotation));
  if (rotation[3] === null) turn.w = Math.sqrt(Math.max(0, 1 - turn.lengthSq()));
  return turn.normalize();
}

/** Shapes and models, placed by the values that the binding names. `seen` settles the bounds. */
export function bodiesLayer(subject: Subject, seen: readonly Frame[]): Layer {
  const { bodies } = subject.binding;
  const placesOf = (body: Body, frame: Frame): Vector3[] =>
    readingsOf(subject, frame, body.sensor).map((values) => positionOf(body, values));
  const isSingle = ({ sensor }: Body): boolean => subject.spec.sensors[sensor]?.shape.length === 1;
  const colourOf = (body: Body): string => body.colour ?? categoryColour(bodies.indexOf(body));

  const bounds = new Box3();
  for (const body of bodies) {
    const size = new Vector3(...(body.size ?? []));
    for (const at of seen.flatMap((frame) => placesOf(body, frame)))
      bounds.union(new Box3().setFromCenterAndSize(at, size));
  }
  if (!(bounds.getSize(new Vector3()).length() > 0))
    bounds.expandByPoint(new Vector3()).expandByScalar(1);
  const unit = unitOf(bounds);
  const sizeOf = (body: Body): Vector3 => {
    if (body.size) return new Vector3(...body.size);
    const isStill = body.position.every((channel) => channel === null) && !body.oneHot;
    return new Vector3().setScalar(
      unit *
        (!isSingle(body)
          ? 3
          : isStill && bodies.length === 1
            ? 40
            : body.shape === 'sphere'
              ? 4.5
              : 7),
    );
  };
  bounds.expandByScalar(3 * unit);
  const lead = bodies.find((body) => body.hasTrail && isSingle(body));

  return {
    name: 'Bodies',
    legend: bodies
      .filter(({ joinedTo }) => !joinedTo)
      .map((body) => ({ name: body.name, colour: colourOf(body) })),
    bounds,
    viewpoint: new Vector3(0, 0.8, -1),
    locate: lead && ((frame) => placesOf(lead, frame)[0]),
    draw(sketch, frame, past, models) {
      for (const body of bodies) {
        const [size, colour] = [sizeOf(body), colourOf(body)];
        const joint = bodies.find(({ name }) => name === body.joinedTo);
        for (const values of readingsOf(subject, frame, body.sensor)) {
          const [at, turn] = [positionOf(body, values), rotationOf(body, values)];
          const model = isSingle(body) ? models.get(body.name) : undefined;
          if (model) model.matrix.compose(at, turn, size);
          else sketch.put(body.shape === 'model' ? 'box' : body.shape, at, size, colour, turn);
          if (joint) sketch.span('limb', at, placesOf(joint, frame)[0] ?? at, 0.6 * size.x, colour);
          if (!body.velocity) continue;
          const stride = new Vector3(...read(values, body.velocity));
          stride.multiplyScalar(body.scale * ARROW_SECONDS).clampLength(0, 20 * unit);
          drawArrow(sketch, at, stride, size.x / 2, unit, colour);
        }
        if (body.hasTrail && isSingle(body))
          sketch.trail(
            [...past, frame].flatMap((then) => placesOf(body, then)),
            0.55 * unit,
            colour,
          );
      }
    },
  };
}

function drawArrow(
  sketch: Sketch,
  centre: Vector3,
  stride: Vector3,
  radius: number,
  unit: number,
  colour: string,
): void {
  if (stride.length() < unit / 2) return;
  const ahead = (length: number): Vector3 => stride.clone().setLength(length).add(centre);
  const neck = radius + stride.length();
  sketch.span('line', centre, ahead(neck), 0.5 * unit, colour);
  sketch.span('tip', ahead(neck), ahead(neck + 2.4 * unit), 1.7 * unit, colour);
}
