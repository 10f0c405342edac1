import { End, type Chunk } from './model.ts';

export interface Episode {
  /** Its first frame. */
  readonly start: number;
  /** One fewer than its frames. */
  readonly steps: number;
  readonly totalReward: number;
  readonly end: Exclude<End, typeof End.None>;
}

/** Lists the episodes of the chunks that it is shown. */
export class EpisodeList {
  readonly episodes: Episode[] = [];
  #start = 0;
  #totalReward = 0;

  observe(chunk: Chunk): void {
    for (let row = 0; row < chunk.length; row++) {
      this.#totalReward += chunk.rewards[row]!;
      const end = chunk.ends[row] as End;
      if (end === End.None) continue;
      const steps = chunk.start + row - this.#start;
      this.episodes.push({ start: this.#start, steps, totalReward: this.#totalReward, end });
      this.#start += steps + 1;
      this.#totalReward = 0;
    }
  }
}

export function countSteps(episodes: readonly Episode[]): number {
  return episodes.reduce((sum, { steps }) => sum + steps, 0);
}
