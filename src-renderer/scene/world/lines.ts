import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  LineBasicMaterial,
  LineSegments,
  Vector3,
  type Box3,
} from 'three';

const LINES = new LineBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false });

export type Lines = LineSegments<BufferGeometry, LineBasicMaterial>;

/** Thin lines between pairs of points, each point as opaque as `opacityAt` says. */
export function thinLines(
  points: Vector3[],
  colour: string,
  opacityAt: (point: Vector3) => number,
): Lines {
  const { r, g, b } = new Color(colour);
  const colours = points.flatMap((point) => [r, g, b, opacityAt(point)]);
  const geometry = new BufferGeometry().setFromPoints(points);
  return new LineSegments(
    geometry.setAttribute('color', new Float32BufferAttribute(colours, 4)),
    LINES,
  );
}

/** A grid under `bounds` that fades toward its edge. */
export function floorGrid(bounds: Box3, colour: string): Lines {
  const centre = bounds.getCenter(new Vector3()).setY(bounds.min.y);
  const radius = 0.75 * bounds.min.distanceTo(bounds.max);
  const step = 2 ** Math.round(Math.log2(radius / 10));
  const cells = Math.ceil(radius / step);
  const corner = (x: number, z: number): Vector3 =>
    new Vector3(
      (Math.round(centre.x / step) + x) * step,
      centre.y,
      (Math.round(centre.z / step) + z) * step,
    );
  const points: Vector3[] = [];
  for (let x = -cells; x < cells; x++) {
    for (let z = -cells; z < cells; z++)
      points.push(corner(x, z), corner(x + 1, z), corner(x, z), corner(x, z + 1));
  }
  return thinLines(
    points,
    colour,
    (point) => 0.34 * Math.max(0, 1 - point.distanceTo(centre) / radius),
  );
}
