import {
  DirectionalLight,
  Group,
  HemisphereLight,
  MathUtils,
  Mesh,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  ShadowMaterial,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Frame } from '../frames.ts';
import { NEUTRAL_COLOUR } from '../colours.ts';
import { unitOf, type Layer, type Models } from './layer.ts';
import { floorGrid, thinLines, type Lines } from './lines.ts';
import { Sketch } from './sketch.ts';

const FIELD_OF_VIEW = 32;
const NOTCH = Math.PI / 18;
const MAX_GHOSTS = 64;
const FLOOR = new PlaneGeometry().rotateX(-Math.PI / 2);
const SHADOW = new ShadowMaterial({ opacity: 0.12, depthWrite: false });
/** Unity's axes are left-handed, and three.js's are not. */
const MIRROR = new Vector3(1, 1, -1);

let shared: WebGLRenderer | null | undefined;

/** One context serves every scene in turn, so its shaders compile once. Null without WebGL. */
export function sharedRenderer(): WebGLRenderer | null {
  if (shared !== undefined) return shared;
  try {
    shared = new WebGLRenderer({ antialias: true, alpha: true, preserveDrawingBuffer: true });
    shared.shadowMap.enabled = true;
    shared.domElement.dataset.picture = '';
  } catch {
    shared = null;
  }
  return shared;
}

export interface Moment {
  readonly frame: Frame;
  readonly past: readonly Frame[];
  /** Other episodes, each at the same step. */
  readonly ghosts: readonly Frame[];
  readonly follows: boolean;
  readonly models: Models;
}

/** A layer on a floor, with lights and a camera. It renders only when something changes. */
export class World {
  readonly #renderer: WebGLRenderer;
  readonly #layer: Layer;
  readonly #scene = new Scene();
  readonly #unitySpace = new Group();
  readonly #sketch = new Sketch();
  readonly #models = new Group();
  readonly #sun = new DirectionalLight('#ffffff', 1.5);
  readonly #camera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly #controls = new OrbitControls(this.#camera);
  readonly #grid: Lines;
  #paths: Lines | undefined;
  #isFramed = true;
  #pending = 0;

  constructor(renderer: WebGLRenderer, layer: Layer) {
    this.#renderer = renderer;
    this.#layer = layer;
    const { bounds } = layer;
    const centre = bounds.getCenter(new Vector3());
    const reach = 100 * unitOf(bounds);

    const floor = new Mesh(FLOOR, SHADOW);
    floor.position.copy(centre).setY(bounds.min.y);
    floor.scale.setScalar(2 * reach);
    floor.receiveShadow = true;
    this.#grid = floorGrid(bounds, NEUTRAL_COLOUR);

    const sun = this.#sun;
    sun.position.set(-0.18, 1, -0.12).multiplyScalar(reach).add(centre);
    sun.target.position.copy(centre);
    sun.castShadow = true;
    sun.shadow.mapSize.setScalar(1024);
    Object.assign(sun.shadow, { radius: 3, normalBias: reach / 300 });
    const half = 0.55 * reach;
    Object.assign(sun.shadow.camera, {
      left: -half,
      right: half,
      top: half,
      bottom: -half,
      near: 0,
      far: 2 * reach,
    });

    this.#unitySpace.scale.copy(MIRROR);
    this.#unitySpace.add(floor, this.#grid, this.#sketch, this.#models, sun, sun.target);
    this.#scene.add(this.#unitySpace, new HemisphereLight('#ffffff', '#70758a', 1.9));
    Object.assign(this.#camera, { near: reach / 100, far: reach * 50 });
    Object.assign(this.#controls, { minDistance: reach / 20, maxDistance: reach * 20 });
    this.#controls.addEventListener('change', () => this.#invalidate());
    this.#controls.addEventListener('start', () => (this.#isFramed = false));
  }

  /** Lets the mouse move the camera. */
  takeInput(host: HTMLElement): void {
    this.#controls.connect(host);
  }

  /** Moves the camera around its target by so many notches. */
  orbit(left: number, up: number): void {
    this.#isFramed = false;
    this.#controls.rotateLeft(left * NOTCH);
    this.#controls.rotateUp(up * NOTCH);
  }

  resize(width: number, height: number): void {
    this.#renderer.setDrawingBufferSize(width, height, Math.min(2, devicePixelRatio));
    this.#camera.aspect = width / height;
    this.#camera.updateProjectionMatrix();
    if (this.#isFramed) this.resetCamera();
    this.render();
  }

  /** Backs off until every corner of the bounds is in view. */
  resetCamera(): void {
    const { bounds, viewpoint } = this.#layer;
    const camera = this.#camera;
    const half = bounds.getSize(new Vector3()).divideScalar(2);
    const back = viewpoint.clone().multiply(MIRROR).normalize();
    const right = camera.up.clone().cross(back).normalize();
    const up = back.clone().cross(right);
    const slope = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    let distance = 0;
    for (let corner = 0; corner < 8; corner++) {
      const point = half
        .clone()
        .multiply(new Vector3(...[1, 2, 4].map((bit) => (corner & bit ? 1 : -1))));
      const extent = Math.max(Math.abs(point.dot(right)) / camera.aspect, Math.abs(point.dot(up)));
      distance = Math.max(distance, extent / slope + point.dot(back));
    }
    bounds.getCenter(this.#controls.target).multiply(MIRROR);
    camera.position.copy(this.#controls.target).addScaledVector(back, 1.04 * distance);
    this.#controls.update();
    this.#isFramed = true;
  }

  /** Draws the way that each of these episodes took. */
  setPaths(episodes: readonly (readonly Frame[])[]): void {
    this.#paths?.removeFromParent().geometry.dispose();
    const points = episodes.flatMap((frames) => {
      const places = frames.flatMap((frame) => this.#layer.locate?.(frame) ?? []);
      return places.slice(1).flatMap((place, index) => [places[index]!, place]);
    });
    // The more there are, the fainter, so that a crowd still shows its shape.
    const opacity = MathUtils.clamp(24 / Math.sqrt(points.length), 0.14, 0.6);
    this.#paths = thinLines(points, NEUTRAL_COLOUR, () => opacity);
    this.#unitySpace.add(this.#paths);
    this.#invalidate();
  }

  show({ frame, past, ghosts, follows, models }: Moment): void {
    const layer = this.#layer;
    this.#sketch.erase();
    this.#models.clear();
    for (const model of models.values()) this.#models.add(model);
    layer.draw(this.#sketch, frame, past, models);
    for (const ghost of ghosts.slice(0, MAX_GHOSTS)) {
      const at = layer.locate?.(ghost);
      if (at) this.#sketch.put('ghost', at, 2.4 * unitOf(layer.bounds), NEUTRAL_COLOUR);
    }
    const lead = follows && layer.locate?.(frame)?.multiply(MIRROR);
    if (lead) {
      this.#camera.position.add(lead).sub(this.#controls.target);
      this.#controls.target.copy(lead);
      this.#controls.update();
    }
    this.#invalidate();
  }

  /** Draws now, without waiting for the screen's next refresh. */
  render(): void {
    cancelAnimationFrame(this.#pending);
    this.#pending = 0;
    this.#renderer.render(this.#scene, this.#camera);
  }

  dispose(): void {
    cancelAnimationFrame(this.#pending);
    if (this.#controls.domElement) this.#controls.dispose();
    this.#sketch.release();
    this.#grid.geometry.dispose();
    this.#paths?.geometry.dispose();
    this.#sun.dispose();
    this.#renderer.renderLists.dispose();
  }

  #invalidate(): void {
    this.#pending ||= requestAnimationFrame(() => this.render());
  }
}
