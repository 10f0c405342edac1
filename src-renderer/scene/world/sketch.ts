import {
  Color,
  ConeGeometry,
  CylinderGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  MeshBasicMaterial,
  MeshPhongMaterial,
  BoxGeometry,
  ExtrudeGeometry,
  Quaternion,
  Shape,
  SphereGeometry,
  Vector2,
  Vector3,
  type BufferGeometry,
  type ColorRepresentation,
  type Material,
} from 'three';

const CAPACITY = 4096;
const UP = new Vector3(0, 1, 0);
const NO_TURN = new Quaternion();

const LIT = new MeshPhongMaterial({ shininess: 40, specular: '#222222' });
const FLAT = new MeshBasicMaterial();
const FAINT = new MeshBasicMaterial({ transparent: true, opacity: 0.3, depthWrite: false });

/** A dart that points along +z. */
function arrowGeometry(): BufferGeometry {
  const corners = [
    [0, 0.55],
    [-0.42, -0.45],
    [0, -0.22],
    [0.42, -0.45],
  ];
  const outline = new Shape(corners.map(([x, y]) => new Vector2(x, y)));
  return new ExtrudeGeometry(outline, { depth: 0.16, bevelSize: 0.05, bevelThickness: 0.06 })
    .rotateX(Math.PI / 2)
    .translate(0, 0.08, 0);
}

/** Each fits a unit cube. All scenes share them. */
const FORMS = {
  sphere: [new SphereGeometry(0.5, 32, 20), LIT],
  bead: [new SphereGeometry(0.5, 14, 10), LIT],
  box: [new BoxGeometry(), LIT],
  arrow: [arrowGeometry(), LIT],
  limb: [new CylinderGeometry(0.5, 0.5, 1, 12, 1, true), LIT],
  line: [new CylinderGeometry(0.5, 0.5, 1, 5, 1, true), FLAT],
  faintLine: [new CylinderGeometry(0.5, 0.5, 1, 5, 1, true), FAINT],
  tip: [new ConeGeometry(0.5, 1, 12), FLAT],
  ghost: [new SphereGeometry(0.5, 14, 10), FAINT],
} satisfies Record<string, [BufferGeometry, Material]>;

export type Form = keyof typeof FORMS;

/** Draws a frame anew from simple forms, with one draw call for each form. */
export class Sketch extends Group {
  readonly #meshes = new Map<Form, InstancedMesh>();
  readonly #matrix = new Matrix4();
  readonly #colour = new Color();

  erase(): void {
    for (const mesh of this.#meshes.values()) mesh.count = 0;
  }

  put(
    form: Form,
    at: Vector3,
    size: Vector3 | number,
    colour: ColorRepresentation,
    turn: Quaternion = NO_TURN,
  ): void {
    const mesh = this.#meshOf(form);
    if (mesh.count === CAPACITY) return;
    const scale = typeof size === 'number' ? new Vector3().setScalar(size) : size;
    mesh.setMatrixAt(mesh.count, this.#matrix.compose(at, turn, scale));
    mesh.setColorAt(mesh.count++, this.#colour.set(colour));
    mesh.instanceMatrix.needsUpdate = mesh.instanceColor!.needsUpdate = true;
  }

  /** Stretches a form from one point to another. */
  span(form: Form, from: Vector3, to: Vector3, width: number, colour: ColorRepresentation): void {
    const along = to.clone().sub(from);
    const length = along.length();
    if (!(length > 0)) return;
    const turn = new Quaternion().setFromUnitVectors(UP, along.divideScalar(length));
    this.put(form, from.clone().lerp(to, 0.5), new Vector3(width, length, width), colour, turn);
  }

  /** A line through `points`, which thins toward the first. */
  trail(points: readonly Vector3[], width: number, colour: ColorRepresentation): void {
    for (let index = 1; index < points.length; index++) {
      const share = 0.25 + (0.75 * index) / points.length;
      this.span('line', points[index - 1]!, points[index]!, width * share, colour);
    }
  }

  release(): void {
    for (const mesh of this.#meshes.values()) mesh.dispose();
  }

  #meshOf(form: Form): InstancedMesh {
    let mesh = this.#meshes.get(form);
    if (!mesh) {
      const [geometry, material] = FORMS[form];
      mesh = new InstancedMesh(geometry, material, CAPACITY);
      Object.assign(mesh, { count: 0, frustumCulled: false });
      mesh.castShadow = mesh.receiveShadow = material === LIT;
      this.#meshes.set(form, mesh);
      this.add(mesh);
    }
    return mesh;
  }
}
