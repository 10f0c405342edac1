import type { ActionSpec, Sensor } from '../demo/model.ts';
import { Dimension } from '../demo/spec.ts';

/** Unity's default fixed time step. */
export const STEP_SECONDS = 0.02;

/** One array per sensor. Images run row by row, channel fastest, from 0 to 1. */
export type Observations = readonly (readonly number[])[];

/** What the academy does for a game, as Unity's does for an Agent script. */
export interface AgentHandle {
  /** In force since the last decision. */
  readonly action: readonly number[];
  readonly isEnabled: boolean;
  addReward(reward: number): void;
  addGroupReward(reward: number): void;
  /** `isInterrupted` when time ran out and the task did not end. */
  endEpisode(isInterrupted?: boolean): void;
  /** Disabling ends the episode; enabling starts one under a new id. */
  setEnabled(isEnabled: boolean): void;
}

export interface AgentScript {
  readonly team?: number;
  /** Agents of one arena with the same number share group rewards. */
  readonly group?: number;
  /** Within the decision period, so that agents need not decide together. */
  readonly decisionOffset?: number;
  beginEpisode(): void;
  observe(): Observations;
  /** True means forbidden. */
  mask?(): boolean[];
}

export interface World {
  /** Uniform between the two, from the game's seed. */
  random(low: number, high: number): number;
  parameter(name: string, fallback: number): number;
  reportStat(name: string, value: number): void;
  addAgent(script: AgentScript): AgentHandle;
}

export interface Arena {
  /** One physics step. */
  step(): void;
  /** Before the agents restart, when the trainer resets the game. */
  reset?(): void;
}

export interface Game {
  readonly behaviorName: string;
  readonly summary: string;
  /** In order of name, as Unity sorts them. */
  readonly sensors: readonly Sensor[];
  readonly actions: ActionSpec;
  /** Physics steps between decisions. 1 makes a game to play turn by turn. */
  readonly decisionPeriod: number;
  readonly agentsPerArena: number;
  createArena(world: World): Arena;
  /** A scripted player that sees only what the agent sees. */
  readonly expert: (observations: Observations) => number[];
}

const PLAIN = { channelMapping: [], isGoal: false };

export function vectorSensor(size: number, name = `VectorSensor_size${size}`): Sensor {
  return {
    ...PLAIN,
    name,
    shape: [size],
    encoding: 'floats',
    dimensionProperties: [Dimension.Plain],
  };
}

export function imageSensor(name: string, side: number): Sensor {
  const shape = [3, side, side];
  const dimensionProperties = [Dimension.Plain, Dimension.Spatial, Dimension.Spatial];
  return { ...PLAIN, name, shape, encoding: 'png', layout: 'chw', dimensionProperties };
}

export function clamp(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value));
}
