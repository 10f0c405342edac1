import type { ByteSource } from '../demo/byte-source.ts';
import type { Episodes } from '../demo/episodes.ts';
import { FrameReader, type Bookmark, type ReadPlan } from '../demo/frame-reader.ts';
import type { Chunk } from '../demo/model.ts';
import { surveyDemo, type Survey } from '../demo/survey.ts';
import type { Diagnosis, FileCheck } from './check.ts';
import { actionTiming } from './checks/action-timing.ts';
import { damage } from './checks/damage.ts';
import { emptiness } from './checks/emptiness.ts';
import { episodeEnds } from './checks/episode-ends.ts';
import { header } from './checks/header.ts';
import { imageLayout } from './checks/image-layout.ts';
import { oldFormat } from './checks/old-format.ts';
import { shapeChange } from './checks/shape-change.ts';
import type { Choices } from './codes.ts';
import { DataDoctor } from './data-doctor.ts';
import type { Target } from './target.ts';

const FILE_CHECKS: readonly FileCheck[] = [
  damage,
  header,
  oldFormat,
  imageLayout,
  actionTiming,
  shapeChange,
  episodeEnds,
];

export interface DoctorOptions {
  readonly target?: Target;
  readonly choices?: Choices;
}

export interface Examination {
  readonly survey: Survey;
  readonly episodes: Episodes;
  /** One per chunk. */
  readonly bookmarks: readonly Bookmark[];
  readonly hasRewards: boolean;
  readonly diagnoses: readonly Diagnosis[];
}

/** Gathers something of its own from the chunks, to spare a second pass. */
export type Onlooker = (plan: ReadPlan) => (chunk: Chunk) => void;

/** Reads a whole file and says what is wrong with it. Throws if it is no demonstration at all. */
export function examine(
  source: ByteSource,
  { target, choices }: DoctorOptions = {},
  onlooker?: Onlooker,
): Examination {
  const timing = choices?.['timing-unknown'];
  const survey = surveyDemo(source, timing === 'late' || timing === 'aligned' ? timing : undefined);
  const reader = new FrameReader(source, survey.plan);
  const doctor = new DataDoctor(survey.plan.spec);
  const look = onlooker?.(survey.plan);
  const bookmarks = [reader.bookmark];
  let hasRewards = false;
  for (const chunk of reader) {
    doctor.observe(chunk);
    look?.(chunk);
    hasRewards ||= chunk.rewards.some(Boolean) || chunk.groupRewards.some(Boolean);
    bookmarks.push(reader.bookmark);
  }
  bookmarks.pop();

  const { episodes } = doctor;
  const facts = { survey, seams: reader.seams, episodes, target };
  // With nothing to train on, any other finding is noise.
  const others =
    episodes.length > 0
      ? [...FILE_CHECKS.flatMap((check) => check(facts)), ...doctor.conclude()]
      : [];
  return { survey, episodes, bookmarks, hasRewards, diagnoses: [...emptiness(facts), ...others] };
}
