import { End, type Chunk } from '../demo/model.ts';
import { specKey } from '../demo/spec.ts';
import type { Behavior, Entry } from '../unity/behaviors.ts';
import type { Decision } from './drivers.ts';
import type { Journal } from './journal.ts';
import { LiveDoctor } from './live-doctor.ts';
import { Take } from './take.ts';

/** Older takes can no longer be kept or discarded while recording. */
const RECENT_TAKES = 100;

export interface FinishedTake {
  readonly id: number;
  readonly behavior: string;
  readonly steps: number;
  readonly totalReward: number;
  readonly end: End;
  isKept: boolean;
}

/** Of kept and open takes. `episodes` counts only those that reached their end. */
export interface Counts {
  episodes: number;
  /** The sum of those episodes' returns. */
  episodeReturns: number;
  steps: number;
}

/** Keeps each agent's episodes whole and apart, and writes them to the journal. */
export class Recorder {
  readonly counts: Counts = { episodes: 0, episodeReturns: 0, steps: 0 };
  /** Newest last. */
  readonly recent: FinishedTake[] = [];
  readonly doctor: LiveDoctor = new LiveDoctor();
  /** Whether the game's terminal entries hold a left-over observation. */
  hasStaleTerminals = false;
  readonly #journal: Pick<Journal, 'append'>;
  readonly #minReturn: number;

  readonly #open = new Map<string, Take>();
  readonly #behaviorIds = new Map<string, number>();
  #nextTakeId = 1;

  /** A take is kept only if its return reaches `minReturn`. */
  constructor(journal: Pick<Journal, 'append'>, minReturn = -Infinity) {
    this.#journal = journal;
    this.#minReturn = minReturn;
  }

  /** The steps that would be saved if the recording stopped now. */
  get keptSteps(): number {
    if (this.#minReturn === -Infinity) return this.counts.steps;
    const poor = [...this.#open.values()].filter(
      ({ totalReward }) => totalReward < this.#minReturn,
    );
    return this.counts.steps - poor.reduce((sum, { steps }) => sum + steps, 0);
  }

  /** Whether an answer to this entry would begin more than so many episodes. */
  wouldExceed(episodes: number, entry: Entry): boolean {
    return !this.#open.has(agentKey(entry)) && this.counts.episodes + this.#open.size >= episodes;
  }

  /** Takes in what an agent reports. Returns whether that completed a recorded step. */
  observe(entry: Entry): boolean {
    const key = agentKey(entry);
    const take = this.#open.get(key);
    if (!take) return false;
    const isStep = take.observe(entry.record);
    if (isStep) this.counts.steps++;
    if (entry.record.isDone) this.#finish(key, { isObservationStale: this.hasStaleTerminals });
    return isStep;
  }

  /** Records the answer to an entry. An answer that is not to be saved ends the agent's take. */
  act(entry: Entry, decision: Decision): void {
    const key = agentKey(entry);
    if (!decision.isSaved) {
      this.#finish(key, {});
      return;
    }
    let take = this.#open.get(key);
    if (!take) this.#open.set(key, (take = new Take(this.#nextTakeId++, entry, this.#write)));
    take.act(decision);
  }

  /**
   * Cuts off every open take. `exact` leaves the step count as it is; `whole` also keeps actions
   * whose outcome never came; `discard` keeps nothing.
   */
  cutOff(mode: 'exact' | 'whole' | 'discard'): void {
    for (const key of this.#open.keys()) {
      this.#finish(key, { keepsOpenAction: mode === 'whole' }, mode !== 'discard');
    }
  }

  /** Throws away the open take of this entry's agent. */
  discardTake(entry: Entry): void {
    this.#finish(agentKey(entry), {}, false);
  }

  setKept(takeId: number, isKept: boolean): void {
    const take = this.recent.find(({ id }) => id === takeId);
    if (!take || take.isKept === isKept) return;
    this.#journal.append({ type: 'verdict', take: takeId, isKept });
    take.isKept = isKept;
    const sign = isKept ? 1 : -1;
    this.counts.steps += sign * take.steps;
    this.#countEpisode(take, sign);
  }

  flush(): void {
    for (const take of this.#open.values()) take.flush();
  }

  #finish(key: string, options: Parameters<Take['finish']>[0], mayKeep = true): void {
    const take = this.#open.get(key);
    if (!take) return;
    this.#open.delete(key);
    const counted = take.steps;
    const end = take.finish(options);
    const { id, steps, totalReward } = take;
    if (steps === 0) return;
    this.counts.steps += steps - counted;
    this.#countEpisode({ end, totalReward }, 1);
    this.recent.push({
      id,
      behavior: take.behavior.spec.name,
      steps,
      totalReward,
      end,
      isKept: true,
    });
    if (!mayKeep || totalReward < this.#minReturn) this.setKept(id, false);
    if (this.recent.length > RECENT_TAKES) this.recent.shift();
  }

  #countEpisode(
    { end, totalReward }: Pick<FinishedTake, 'end' | 'totalReward'>,
    sign: number,
  ): void {
    if (end === End.CutOff) return;
    this.counts.episodes += sign;
    this.counts.episodeReturns += sign * totalReward;
  }

  readonly #write = (take: Take, chunk: Chunk): void => {
    const behavior = this.#behaviorId(take.behavior);
    this.#journal.append({ type: 'frames', behavior, take: take.id, chunk });
    this.doctor.observe(behavior, take.behavior.spec, chunk);
  };

  /** A behaviour keeps its file when the game is restarted, unless its spec was changed meanwhile. */
  #behaviorId({ spec }: Behavior): number {
    const key = `${spec.name}\n${specKey(spec)}\n${spec.sensors.map(({ encoding }) => encoding).join()}`;
    let behavior = this.#behaviorIds.get(key);
    if (behavior === undefined) {
      behavior = this.#behaviorIds.size;
      this.#journal.append({ type: 'behavior', behavior, spec });
      this.#behaviorIds.set(key, behavior);
    }
    return behavior;
  }
}

export function agentKey({ behavior, record }: Entry): string {
  return `${record.agentId} ${behavior.spec.name}`;
}
