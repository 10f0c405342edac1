import type { ByteSource } from '../demo/byte-source.ts';
import { sha256Of } from '../demo/digest.ts';
import { countFrames, countSteps, stepsOf } from '../demo/episodes.ts';
import { RetakeError } from '../demo/errors.ts';
import { FrameReader } from '../demo/frame-reader.ts';
import type { Recording } from '../demo/model.ts';
import { sizeOf, subtract } from '../demo/ranges.ts';
import { counted, grouped, listed } from '../demo/words.ts';
import type { Diagnosis } from '../doctor/check.ts';
import type { Choices } from '../doctor/codes.ts';
import type { Examination } from '../doctor/examine.ts';
import { toFinding, type TreatedFinding } from '../doctor/finding.ts';
import { chosenCuts, treat } from '../doctor/treat.ts';
import { describeOperation } from './describe.ts';
import type { EditList, EditSource } from './edit-list.ts';
import { isPadding, isPositional, type Operation } from './operations.ts';
import { searchesIn, searchSteps } from './search-steps.ts';
import { select, type Timeline } from './selection.ts';
import { transform } from './transform.ts';

const LISTED_EDITS = 20;

export interface EditOptions {
  readonly choices?: Choices;
  readonly edits?: EditList;
}

export interface EditedRecording extends Recording {
  /** What the edits did, for the report. Empty without any. */
  readonly findings: readonly TreatedFinding[];
  /** Whether the edits cut every step that a diagnosis is about. */
  cutsOut(diagnosis: Diagnosis): boolean;
}

/**
 * The examined file with its fixes and then its edits applied, as its frames stream. All that is
 * written from a source goes through here.
 */
export function editedRecording(
  source: ByteSource,
  examination: Examination,
  { choices, edits }: EditOptions,
): EditedRecording {
  if (!edits?.operations.length || examination.episodes.length === 0) {
    return { ...treat(source, examination, choices), findings: [], cutsOut: () => false };
  }
  const { operations } = edits;
  if (edits.source && operations.some(isPositional)) {
    requireSameSource(edits.source, identify(source, examination));
  }
  const timeline = timelineOf(source, examination, choices, operations);
  const { kept, cuts } = select(timeline, operations);
  const steps = stepsOf(timeline.episodes);
  const recordedSteps = countSteps(timeline.episodes);
  const keptSteps = sizeOf(kept);
  const repairedSteps = sizeOf(select(timeline, []).kept);
  const effect = `${grouped(keptSteps)} of ${counted(recordedSteps, 'step')} stay`;
  return {
    ...transform(treat(source, examination, choices, cuts), operations),
    findings: report(operations, keptSteps < repairedSteps ? effect : 'They drop no step'),
    cutsOut: ({ frames = [], severity }) =>
      severity !== 'note' &&
      sizeOf(subtract(steps, frames)) < recordedSteps &&
      sizeOf(subtract(kept, frames)) === keptSteps,
  };
}

export function timelineOf(
  source: ByteSource,
  examination: Examination,
  choices: Choices | undefined,
  operations: readonly Operation[],
): Timeline {
  const { plan } = examination.survey;
  const recorded = { spec: plan.spec, chunks: new FrameReader(source, plan) };
  return {
    episodes: examination.episodes,
    repairCuts: chosenCuts(examination, choices),
    found: searchSteps(recorded, searchesIn(operations)),
  };
}

export function identify(source: ByteSource, { episodes }: Examination): EditSource {
  return { sha256: sha256Of(source), frames: countFrames(episodes) };
}

export function isSameSource(a: EditSource, b: EditSource): boolean {
  return a.sha256 === b.sha256 && a.frames === b.frames;
}

function requireSameSource(expected: EditSource, actual: EditSource): void {
  if (isSameSource(expected, actual)) return;
  const change =
    expected.sha256 === actual.sha256
      ? 'under another answer about its action timing'
      : 'for another file, or before this one changed';
  throw new RetakeError(
    'stale-edits',
    `The edits name episodes or steps, and were made ${change}.`,
    'Keep or discard them on its Edit tab, or take "source" out of the edit list.',
  );
}

function report(operations: readonly Operation[], effect: string): EditedRecording['findings'] {
  const described = (some: readonly Operation[]): string =>
    listed(
      some.map((operation) => `"${describeOperation(operation)}"`),
      LISTED_EDITS,
    );
  const message = `${counted(operations.length, 'edit')}: ${described(operations)}. ${effect}.`;
  const edited = toFinding({ code: 'edited', severity: 'note', message });
  const findings = [{ ...edited, applied: 'Apply the edit list' }];
  const paddings = operations.filter(isPadding);
  if (paddings.length === 0) return findings;
  const padded = toFinding({
    code: 'padded-values',
    severity: 'warning',
    message:
      `The output holds values that were never recorded: ${described(paddings)}. ` +
      'An agent learns nothing about them, and GAIL can tell the demo from the agent by them.',
  });
  return [padded, ...findings];
}
