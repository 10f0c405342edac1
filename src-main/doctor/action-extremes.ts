import { End, type Chunk } from '../demo/model.ts';

/** The extremes of some action values, over every step. */
export class ActionExtremes {
  readonly lowest: number[];
  readonly highest: number[];
  readonly #first: number;

  /** Watches `count` values from index `first`. */
  constructor(first: number, count: number) {
    this.#first = first;
    this.lowest = new Array<number>(count).fill(Infinity);
    this.highest = new Array<number>(count).fill(-Infinity);
  }

  /** Also shows each finite value to `visit`, frames in order. */
  observe(chunk: Chunk, visit?: (value: number, index: number, frame: number) => void): void {
    const { lowest, highest } = this;
    const width = chunk.actions.length / chunk.length;
    for (let row = 0; row < chunk.length; row++) {
      if (chunk.ends[row] !== End.None) continue;
      for (let index = 0; index < lowest.length; index++) {
        const value = chunk.actions[row * width + this.#first + index]!;
        if (!Number.isFinite(value)) continue;
        if (value < lowest[index]!) lowest[index] = value;
        if (value > highest[index]!) highest[index] = value;
        visit?.(value, index, chunk.start + row);
      }
    }
  }
}
