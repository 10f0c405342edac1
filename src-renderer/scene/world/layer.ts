import type { Box3, Object3D, Vector3 } from 'three';
import type { Frame } from '../frames.ts';
import type { LegendEntry } from '../colours.ts';
import type { Sketch } from './sketch.ts';

/** One way to see a behaviour in 3D, in Unity's axes. */
export interface Layer {
  readonly name: 'Rays' | 'Bodies' | 'Paths';
  readonly caption?: string;
  readonly legend: readonly LegendEntry[];
  /** What the camera first takes in. */
  readonly bounds: Box3;
  /** The way from the middle of that to the camera. */
  readonly viewpoint: Vector3;
  /** Where the agent is, if it moves about. Ghosts and the follow camera go by it. */
  readonly locate?: (frame: Frame) => Vector3 | undefined;
  /** `past` holds the frames of the episode that led to this one, oldest first. */
  draw(sketch: Sketch, frame: Frame, past: readonly Frame[], models: Models): void;
}

/** Loaded glTF models, by the name of the body. Each fits a unit cube. */
export type Models = ReadonlyMap<string, Object3D>;

/** The length by which to size marks, so that they suit a scene of any scale. */
export function unitOf({ min, max }: Box3): number {
  return min.distanceTo(max) / 100 || 0.01;
}
