import type { Chunk } from '../demo/model.ts';
import { RangeList } from '../demo/ranges.ts';

/** Finds long runs of frames that share some property. */
export class Streaks {
  readonly long: RangeList = new RangeList();
  /** Frames that have the property, in any run. */
  total = 0;
  readonly #minLength: number;
  #length = 0;

  constructor(minLength: number) {
    this.#minLength = minLength;
  }

  /** To be called for every frame, in order. */
  add(frame: number, holds: boolean): void {
    this.#length = holds ? this.#length + 1 : 0;
    if (holds) this.total++;
    if (this.#length >= this.#minLength) this.long.add(frame + 1 - this.#length, frame + 1);
  }
}

export function isIdleAt({ actions, length }: Chunk, row: number): boolean {
  const width = actions.length / length;
  for (let index = row * width; index < (row + 1) * width; index++) {
    if (actions[index] !== 0) return false;
  }
  return true;
}
