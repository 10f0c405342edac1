import { End } from '../../demo/model.ts';
import type { Earnings, FrameFiller } from './frame-filler.ts';
import type { Role } from './roles.ts';
import { badTable, type Row } from './table.ts';

/** The first that is set decides. As in Gymnasium, a task that ends at its time limit has ended. */
const END_FLAGS: readonly (readonly [Role, End])[] = [
  ['cut_off', End.CutOff],
  ['terminated', End.Terminated],
  ['truncated', End.Truncated],
  ['done', End.Terminated],
];
const NEVER_STORED: Earnings = { reward: NaN, groupReward: 0 };

/** A row with an action, whose outcome is not yet a frame. */
interface Step {
  readonly row: Row;
  readonly key: string;
  readonly number: number;
  readonly earnings: Earnings;
  readonly end: End;
}

/**
 * Finds the episodes in a table's rows. One ends at a flag, where the episode or agent changes, where
 * another is said to start, where the step number starts again, or at a row with no action, which is
 * its final observation.
 */
export class EpisodeFinder {
  /** Rows with no action that follow no step. */
  strayRows = 0;
  /** Episodes that end with no flag. */
  unflagged = 0;
  readonly #filler: FrameFiller;
  readonly #isOnArrival: boolean;
  /** The episodes that another interrupted. */
  readonly #interrupted = new Set<string>();
  #step: Step | undefined;

  constructor(filler: FrameFiller, rewardOnArrival: boolean) {
    this.#filler = filler;
    this.#isOnArrival = rewardOnArrival;
  }

  add(row: Row): void {
    const filler = this.#filler;
    const episode = filler.label(row, 'episode');
    const key = `${episode} ${filler.label(row, 'agent')}`;
    const number = filler.number(row, 'step');
    const flag = END_FLAGS.find(([role]) => filler.number(row, role))?.[1] ?? End.None;
    const isStep = filler.readAction(row) && !(this.#isOnArrival && flag !== End.None);
    const own = {
      reward: filler.number(row, 'reward'),
      groupReward: filler.number(row, 'group_reward'),
    };

    if (filler.number(row, 'episode-start')) this.finish();
    if (this.#step) this.#endBefore(this.#step, { row, key, number }, isStep, episode !== '');
    if (this.#interrupted.has(key)) throw outOfOrder(row);
    const before = this.#step;
    const earnings = !before ? this.#opening(row, own) : this.#isOnArrival ? own : before.earnings;
    if (isStep) {
      filler.add(row, earnings, End.None);
      this.#step = { row, key, number, earnings: own, end: flag };
    } else if (before) {
      if (own.reward && !this.#isOnArrival) throw rewardWithoutAction(row);
      filler.add(row, earnings, this.#ending(before.end || flag));
      this.#step = undefined;
    } else {
      this.strayRows++;
    }
  }

  /** Ends the episode in hand, which has no row for its final observation. */
  finish(): void {
    if (!this.#step) return;
    const { row, earnings, end } = this.#step;
    this.#filler.addAfter(row, this.#isOnArrival ? NEVER_STORED : earnings, this.#ending(end));
    this.#step = undefined;
  }

  #endBefore(
    step: Step,
    next: Pick<Step, 'row' | 'key' | 'number'>,
    isStep: boolean,
    isNumbered: boolean,
  ): void {
    const isFlagged = step.end !== End.None;
    if (next.key !== step.key) {
      if (!isFlagged) this.#interrupted.add(step.key);
    } else if (!isStep) {
      return;
    } else if (!isFlagged) {
      if (!(next.number <= step.number)) return;
      if (isNumbered || next.number === step.number) throw outOfOrder(next.row);
    }
    this.finish();
  }

  #opening(row: Row, own: Earnings): Earnings {
    const earned = (role: Role): number => this.#filler.number(row, role) || 0;
    return this.#isOnArrival
      ? { ...own, reward: own.reward || 0 }
      : { reward: earned('opening_reward'), groupReward: earned('opening_group_reward') };
  }

  #ending(flag: End): End {
    if (flag === End.None) this.unflagged++;
    return flag || End.CutOff;
  }
}

function outOfOrder({ place }: Row): Error {
  return badTable(
    `The rows are out of order at ${place}: each episode's must stand together, step after step.`,
    'Sort them by agent, episode and step.',
  );
}

function rewardWithoutAction({ place }: Row): Error {
  return badTable(
    `There is a reward but no action in ${place}.`,
    "If each row's reward was earned on the way to its observation, say so (--reward-on-arrival).",
  );
}
