import { End, Missing, type BehaviorSpec } from '../../demo/model.ts';
import { actionWidth, maskWidth } from '../../demo/spec.ts';
import { counted, rounded } from '../../demo/words.ts';
import type { Dataset } from './dataset.ts';

/** What must be known of a dataset before its first byte is written. */
export interface Profile {
  /** In steps. */
  readonly episodeLengths: number[];
  steps: number;
  truncated: number;
  cutOff: number;
  missingObservations: number;
  missingRewards: number;
  /** Episodes that were paid something before their first action. */
  openingRewards: number;
  openingRewardSum: number;
  /** The largest size of a continuous action, and at least 1. */
  actionBound: number;
  hasMasks: boolean;
  hasAgents: boolean;
  hasGroups: boolean;
  hasModelSteps: boolean;
}

export function profileOf(spec: BehaviorSpec, forEachStretch: Dataset['forEachStretch']): Profile {
  const profile: Profile = {
    episodeLengths: [],
    steps: 0,
    truncated: 0,
    cutOff: 0,
    missingObservations: 0,
    missingRewards: 0,
    openingRewards: 0,
    openingRewardSum: 0,
    actionBound: 1,
    hasMasks: false,
    hasAgents: false,
    hasGroups: false,
    hasModelSteps: false,
  };
  const [width, choices] = [actionWidth(spec), maskWidth(spec.actions)];
  forEachStretch(({ chunk, row, steps, firstStep, end }) => {
    const last = row + steps;
    for (let frame = firstStep === 0 ? row : row + 1; frame <= last; frame++) {
      if (chunk.missing[frame]! & Missing.Observation) profile.missingObservations++;
      if (chunk.missing[frame]! & Missing.Reward) profile.missingRewards++;
      profile.hasAgents ||= chunk.agentIds[frame] !== 0;
      profile.hasGroups ||= chunk.groupIds[frame] !== 0 || chunk.groupRewards[frame] !== 0;
      for (let index = 0; index < spec.actionCounts.continuous; index++) {
        const size = Math.abs(chunk.actions[frame * width + index]!);
        if (size > profile.actionBound) profile.actionBound = size;
      }
    }
    profile.hasMasks ||= chunk.masks.subarray(row * choices, (last + 1) * choices).includes(1);
    profile.hasModelSteps ||= chunk.byModel.subarray(row, last).includes(1);
    profile.steps += steps;
    if (firstStep === 0 && (chunk.rewards[row] !== 0 || chunk.groupRewards[row] !== 0)) {
      profile.openingRewards++;
      profile.openingRewardSum += chunk.rewards[row]!;
    }
    if (end !== End.None) profile.episodeLengths.push(firstStep + steps);
    if (end === End.Truncated) profile.truncated++;
    if (end === End.CutOff) profile.cutOff++;
  });
  return profile;
}

/** What any format shows in place of something that the recorder never stored. */
export function standInNotes(profile: Profile): string[] {
  const { missingObservations, missingRewards, cutOff, openingRewards } = profile;
  return [
    missingObservations > 0 &&
      `Never recorded: ${counted(missingObservations, 'final observation')}. The last one recorded in the episode stands in.`,
    missingRewards > 0 && `Never recorded: ${counted(missingRewards, 'reward')}. 0 stands in.`,
    cutOff > 0 &&
      `The recording stops within ${counted(cutOff, 'episode')}, marked as truncated and not as terminated.`,
    openingRewards > 0 &&
      `In ${counted(openingRewards, 'episode')} a reward came before the first action (${rounded(profile.openingRewardSum)} in all). It belongs to no step, so it is not among the rewards.`,
  ].filter((note) => note !== false);
}
