// What the Record screen asks for, and what it is shown.
import type { BehaviorSpec, Chunk } from '../demo/model.ts';
import type { Finding } from '../doctor/finding.ts';
import type { ControlScheme } from '../record/bindings.ts';
import type { Pace } from '../record/pacer.ts';
import type { Phase } from '../record/person-pilot.ts';
import type { FinishedTake } from '../record/recorder.ts';
import type { Returns } from '../record/roster.ts';
import type { StopRule } from '../record/session.ts';
import type { GameName } from '../sandbox/names.ts';

export type GameSource =
  | { readonly kind: 'sandbox'; readonly game: GameName }
  | { readonly kind: 'editor'; readonly port: number }
  | { readonly kind: 'build'; readonly path: string };

export interface RecordingSetup {
  readonly source: GameSource;
  readonly name: string;
  readonly pace: Pace;
  readonly countdownSeconds: number;
  readonly others: 'idle' | 'mirror' | 'random' | 'model';
  /** For the other agents, and with `playsForMe` for the person's own until they take over. */
  readonly model?: {
    readonly path: string;
    readonly isDeterministic: boolean;
    readonly playsForMe: boolean;
  };
  readonly savesOthers: boolean;
  readonly stopRule?: StopRule;
  readonly minReturn?: number;
  readonly parameters?: readonly (readonly [name: string, value: number])[];
  /** The path of an earlier recording to go on with. */
  readonly continues?: string;
}

export interface RecordingState {
  readonly setup: RecordingSetup;
  readonly phase: Phase;
  readonly port: number;
  readonly pace: Pace;
  readonly countdownSeconds: number;
  readonly protocol?: string;
  readonly problem?: string;
  /** Connected, yet silent. */
  readonly isStalled: boolean;
  readonly hasGameExited: boolean;
  readonly steps: number;
  readonly episodes: number;
  readonly progress: number;
  readonly limit?: number;
  readonly takes: readonly FinishedTake[];
  readonly seatNumber: number;
  readonly seats: readonly {
    readonly number: number;
    readonly behavior: string;
    readonly episodeReturn: number;
    readonly totalReturn: number;
  }[];
  readonly returns: Returns;
  /** Of the person's agent. */
  readonly spec?: BehaviorSpec;
  readonly scheme?: ControlScheme;
  readonly stats: readonly (readonly [name: string, value: number])[];
  readonly findings: readonly Finding[];
}

/** What the person's agent senses now, as a chunk of one frame. */
export interface LiveFrame {
  readonly spec: BehaviorSpec;
  readonly chunk: Chunk;
}
