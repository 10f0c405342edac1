import { End, type Chunk } from './model.ts';
import { NumberColumn } from './number-column.ts';
import { sizeOf, type Ranges } from './ranges.ts';

export interface Episode {
  /** Its first frame. */
  readonly start: number;
  /** One fewer than its frames. */
  readonly steps: number;
  readonly totalReward: number;
  readonly end: Exclude<End, typeof End.None>;
}

/** As much of an array as can be had without an object for each of millions. */
export interface Episodes extends Iterable<Episode> {
  readonly length: number;
  at(index: number): Episode | undefined;
}

/** Lists the episodes of the chunks that it is shown. */
export class EpisodeList implements Episodes {
  readonly #finalFrames = new NumberColumn();
  readonly #totalRewards = new NumberColumn();
  readonly #ends = new NumberColumn();
  #openReward = 0;

  get length(): number {
    return this.#ends.length;
  }

  observe(chunk: Chunk): void {
    let reward = this.#openReward;
    for (let row = 0; row < chunk.length; row++) {
      reward += chunk.rewards[row]!;
      const end = chunk.ends[row] as End;
      if (end === End.None) continue;
      this.#finalFrames.push(chunk.start + row);
      this.#totalRewards.push(reward);
      this.#ends.push(end);
      reward = 0;
    }
    this.#openReward = reward;
  }

  at(index: number): Episode | undefined {
    if (index < 0 || index >= this.length) return undefined;
    const start = index > 0 ? this.#finalFrames.get(index - 1) + 1 : 0;
    return {
      start,
      steps: this.#finalFrames.get(index) - start,
      totalReward: this.#totalRewards.get(index),
      end: this.#ends.get(index) as Episode['end'],
    };
  }

  *[Symbol.iterator](): Generator<Episode> {
    for (let index = 0; index < this.length; index++) yield this.at(index)!;
  }
}

export function episodesWhere(
  episodes: Episodes,
  holds: (episode: Episode, index: number) => boolean,
): Episodes {
  const indexes = new NumberColumn();
  for (let index = 0; index < episodes.length; index++)
    if (holds(episodes.at(index)!, index)) indexes.push(index);
  return {
    length: indexes.length,
    at: (place) =>
      place >= 0 && place < indexes.length ? episodes.at(indexes.get(place)) : undefined,
    *[Symbol.iterator]() {
      for (let place = 0; place < indexes.length; place++) yield episodes.at(indexes.get(place))!;
    },
  };
}

/** Those that reached their end. */
export function finishedOf(episodes: Episodes): Episodes {
  return episodesWhere(episodes, ({ end }) => end !== End.CutOff);
}

export function totalRewardsOf(episodes: Episodes): Float64Array {
  return new Float64Array(episodes.length).map((_, index) => episodes.at(index)!.totalReward);
}

export function countSteps(episodes: Episodes): number {
  return sizeOf(stepsOf(episodes));
}

/** The length of their timeline. */
export function countFrames(episodes: Episodes): number {
  const last = episodes.at(episodes.length - 1);
  return last ? last.start + last.steps + 1 : 0;
}

export function framesOf(episodes: Episodes): Ranges {
  return rangesOf(episodes, 1);
}

/** The frames that have an action. */
export function stepsOf(episodes: Episodes): Ranges {
  return rangesOf(episodes, 0);
}

function rangesOf(episodes: Episodes, finalFrames: number): Ranges {
  return {
    *[Symbol.iterator]() {
      for (const { start, steps } of episodes) yield { start, end: start + steps + finalFrames };
    },
  };
}
