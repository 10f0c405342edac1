import { randomLcg } from 'd3-random';
import { branchOffsets, maskWidth } from '../demo/spec.ts';
import type { Entry } from '../unity/behaviors.ts';
import type { Action } from '../unity/link.ts';
import type { Seat } from './roster.ts';

export interface Decision {
  readonly action: Action;
  readonly isSaved: boolean;
  /** A model stood in for the person. Not set where the model itself is what is being recorded. */
  readonly isByModel?: boolean;
}

/** Chooses actions for all the agents that decide in one message. */
export interface Driver {
  act(
    entries: readonly Entry[],
    seats: ReadonlyMap<Entry, Seat>,
  ): readonly Action[] | Promise<readonly Action[]>;
}

/** For each branch, the choices that the entry's mask allows. */
export function allowedChoices({ behavior, record }: Entry): number[][] {
  const { actions } = behavior.spec;
  const offsets = branchOffsets(actions);
  const hasMask = record.mask.count === maskWidth(actions);
  return actions.branches.map((size, branch) =>
    Array.from({ length: size }, (_, choice) => choice).filter(
      (choice) => !hasMask || !record.isForbidden(offsets[branch]! + choice),
    ),
  );
}

/** `action`, with each forbidden choice replaced by the first that is allowed. */
export function obeyMask(entry: Entry, action: Action = []): Action {
  const { continuous } = entry.behavior.spec.actions;
  const choices = allowedChoices(entry).map((allowed, branch) => {
    const wanted = action[continuous + branch] ?? 0;
    return allowed.includes(wanted) ? wanted : (allowed[0] ?? 0);
  });
  return [...Array.from({ length: continuous }, (_, index) => action[index] ?? 0), ...choices];
}

export const idleDriver: Driver = { act: (entries) => entries.map((entry) => obeyMask(entry)) };

export function randomDriver(seed: number): Driver {
  const random = randomLcg(seed);
  const act = (entry: Entry): Action => [
    ...Array.from({ length: entry.behavior.spec.actions.continuous }, () => 2 * random() - 1),
    ...allowedChoices(entry).map((allowed) => allowed[Math.floor(random() * allowed.length)] ?? 0),
  ];
  return { act: (entries) => entries.map(act) };
}
