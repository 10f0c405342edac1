/**
 * The one model behind every file era and the live stream.
 *
 * An episode of N steps is N + 1 frames. Each frame holds an observation and the reward earned on
 * the way to it; each but the last also holds the action chosen on seeing that observation, in the
 * environment's own units.
 */

/** ML-Agents 1.0 and later declare images channels first; 0.30 and before, channels last. */
export type ImageLayout = 'chw' | 'hwc';

export interface Sensor {
  /** Empty before ML-Agents 0.25. */
  readonly name: string;
  readonly shape: readonly number[];
  readonly encoding: 'floats' | 'png';
  /** The order of `shape`. Set for rank 3 only. */
  readonly layout?: ImageLayout;
  readonly channelMapping: readonly number[];
  readonly dimensionProperties: readonly number[];
  readonly isGoal: boolean;
}

export interface ActionSpec {
  readonly continuous: number;
  readonly branches: readonly number[];
}

export interface BehaviorSpec {
  /** As Unity gives it, with any `?team=` suffix. */
  readonly name: string;
  readonly sensors: readonly Sensor[];
  /** What the behaviour declares. */
  readonly actions: ActionSpec;
  /** How many values each action really has. Real files can disagree with their declaration. */
  readonly actionCounts: { readonly continuous: number; readonly discrete: number };
  readonly actionNames: readonly string[];
}

/** How an episode ended, on its last frame. */
export const End = { None: 0, Terminated: 1, Truncated: 2, CutOff: 3 } as const;
export type End = (typeof End)[keyof typeof End];

/** Bits for what a recorder never stored. The frame holds a stand-in there. */
export const Missing = { Observation: 1, Reward: 2 } as const;

/** Values end to end, or one entry of undecoded PNG bytes per frame. */
export type ObservationColumn = Float32Array | Uint8Array[];

/** Consecutive frames, by column. Episodes start and end anywhere in a chunk. */
export interface Chunk {
  /** The index of the first frame in the whole recording. */
  readonly start: number;
  readonly length: number;
  /** One column per sensor. */
  readonly observations: readonly ObservationColumn[];
  /** Continuous values, then discrete ones. Zeros on an episode's last frame, which has none. */
  readonly actions: Float32Array;
  /** All branches end to end; 1 means forbidden. */
  readonly masks: Uint8Array;
  readonly rewards: Float32Array;
  readonly groupRewards: Float32Array;
  readonly groupIds: Int32Array;
  readonly agentIds: Int32Array;
  /** 1 where a model stood in for the person who was being recorded. */
  readonly byModel: Uint8Array;
  /** Values of {@link End}. */
  readonly ends: Uint8Array;
  /** Bits of {@link Missing}. */
  readonly missing: Uint8Array;
}

/** A behaviour and its frames. `chunks` may be read only once. */
export interface Recording {
  readonly spec: BehaviorSpec;
  readonly chunks: Iterable<Chunk>;
}
