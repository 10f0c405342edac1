import { countSteps, finishedOf, totalRewardsOf } from '../demo/episodes.ts';
import type { Era } from '../demo/era.ts';
import type { BehaviorSpec } from '../demo/model.ts';
import type { Examination } from '../doctor/examine.ts';
import { bySeverity, toFinding, type Finding } from '../doctor/finding.ts';

export interface DemoSummary {
  readonly spec: BehaviorSpec;
  readonly era: Era;
  readonly isByRetake: boolean;
  /** Stored continuous actions are the true ones times this. */
  readonly actionScale: number;
  readonly records: number;
  /** What the header claims, which is where a trainer stops reading. */
  readonly declaredRecords?: number;
  readonly steps: number;
  readonly episodes: number;
  readonly rewardSum: number;
  /** Over the episodes that reached their end, if any did. */
  readonly meanReturn?: number;
  readonly hasRewards: boolean;
}

export interface FileReport {
  readonly path: string;
  /** Absent if the file cannot be read. */
  readonly summary?: DemoSummary;
  readonly findings: readonly Finding[];
}

export function summarize({ survey, episodes, hasRewards }: Examination): DemoSummary {
  const finished = finishedOf(episodes);
  const total = totalRewardsOf(finished).reduce((sum, reward) => sum + reward, 0);
  return {
    spec: survey.plan.spec,
    era: survey.era,
    isByRetake: survey.stamp !== undefined,
    actionScale: survey.stamp?.actionScale ?? 1,
    records: survey.evidence.records,
    declaredRecords: survey.preamble.header?.records,
    steps: countSteps(episodes),
    episodes: episodes.length,
    rewardSum: survey.evidence.rewardSum,
    meanReturn: finished.length > 0 ? total / finished.length : undefined,
    hasRewards,
  };
}

export function reportOn(path: string, examination: Examination): Required<FileReport> {
  const findings = examination.diagnoses.map(toFinding).sort(bySeverity);
  return { path, summary: summarize(examination), findings };
}
