import { framesOf, type Episodes } from '../demo/episodes.ts';
import type { Seam, SeamKind } from '../demo/frame-reader.ts';
import type { BehaviorSpec, Chunk, Recording } from '../demo/model.ts';
import type { Ranges } from '../demo/ranges.ts';
import type { Survey } from '../demo/survey.ts';
import type { Cuts } from '../edit/cut.ts';
import type { ChoiceId, FindingCode } from './codes.ts';
import type { Target } from './target.ts';

/** `error`: training fails or cannot be right. `warning`: it runs, and learns worse. */
export type Severity = 'error' | 'warning' | 'note';

/** With neither `transform` nor `cuts`, reading the file and writing it again is the fix. */
export interface Fix {
  /** What it does, as an imperative. */
  readonly label: string;
  /** Must leave frames where they are, because `cuts` of other fixes refer to them. */
  readonly transform?: (recording: Recording) => Recording;
  readonly cuts?: Cuts;
}

export interface Diagnosis {
  readonly code: FindingCode;
  readonly severity: Severity;
  readonly message: string;

  readonly frames?: Ranges;
  /** Applied unasked. It loses nothing that a trainer could use. */
  readonly fix?: Fix;
  /** Applied only when the owner picks one. */
  readonly choices?: Partial<Record<ChoiceId, Fix>>;
}

export interface FileFacts {
  readonly survey: Survey;
  readonly seams: ReadonlyMap<SeamKind, Seam>;
  readonly episodes: Episodes;
  readonly target: Target | undefined;
}

/** Judges how a file is stored. */
export type FileCheck = (facts: FileFacts) => Diagnosis[];

/** Judges frames as they stream past, from a file or from a running game. */
export type DataCheck = (spec: BehaviorSpec) => {
  observe?(chunk: Chunk): void;
  conclude(episodes: Episodes): Diagnosis[];
};

/** The parts of a diagnosis that point at episodes and offer to drop them. */
export function droppableEpisodes(episodes: Episodes): Pick<Diagnosis, 'frames' | 'choices'> {
  const frames = framesOf(episodes);
  const label = episodes.length === 1 ? 'Drop this episode' : 'Drop these episodes';
  return { frames, choices: { drop: { label, cuts: { frames } } } };
}

export function dropSteps(actions: Ranges): Fix {
  return { label: 'Drop these steps', cuts: { actions } };
}
