import { EpisodeList } from '../demo/episodes.ts';
import type { BehaviorSpec, Chunk } from '../demo/model.ts';
import type { DataCheck, Diagnosis } from './check.ts';
import { actionLength } from './checks/action-length.ts';
import { cameras } from './checks/cameras.ts';
import { continuousRange } from './checks/continuous-range.ts';
import { deadChannels } from './checks/dead-channels.ts';
import { discreteRange } from './checks/discrete-range.ts';
import { duplicateEpisodes } from './checks/duplicate-episodes.ts';
import { idleness } from './checks/idleness.ts';
import { maskedActions } from './checks/masked-actions.ts';
import { modelSteps } from './checks/model-steps.ts';
import { nonFiniteValues } from './checks/non-finite-values.ts';
import { outlierReturns } from './checks/outlier-returns.ts';
import { shortEpisodes } from './checks/short-episodes.ts';

/** These need neither whole episodes nor any one agent's frames together. */
export const SENSOR_CHECKS: readonly DataCheck[] = [nonFiniteValues, cameras, deadChannels];

/** Fixes apply in this order: values are brought into range before any are added or removed. */
const CHECKS: readonly DataCheck[] = [
  ...SENSOR_CHECKS,
  continuousRange,
  discreteRange,
  actionLength,
  maskedActions,
  idleness,
  shortEpisodes,
  duplicateEpisodes,
  outlierReturns,
  modelSteps,
];

/** Runs every check on frames, in one pass. */
export class DataDoctor {
  readonly episodes: EpisodeList = new EpisodeList();
  readonly #checks: ReturnType<DataCheck>[];

  constructor(spec: BehaviorSpec, checks: readonly DataCheck[] = CHECKS) {
    this.#checks = checks.map((check) => check(spec));
  }

  observe(chunk: Chunk): void {
    this.episodes.observe(chunk);
    for (const check of this.#checks) check.observe?.(chunk);
  }

  conclude(): Diagnosis[] {
    return this.#checks.flatMap((check) => check.conclude(this.episodes));
  }
}
