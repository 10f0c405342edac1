const BLOCK_LENGTH = 2 ** 12;

/** Grows in blocks. An array of millions leaves twice its size in old copies as it grows. */
export class NumberColumn {
  length = 0;
  readonly #blocks: number[][] = [];

  push(value: number): void {
    if (this.length++ % BLOCK_LENGTH === 0) this.#blocks.push([]);
    this.#blocks.at(-1)!.push(value);
  }

  /** `index` must be below `length`. */
  get(index: number): number {
    return this.#blocks[Math.floor(index / BLOCK_LENGTH)]![index % BLOCK_LENGTH]!;
  }

  sorted(): Float64Array {
    const values = new Float64Array(this.length);
    this.#blocks.forEach((block, index) => values.set(block, index * BLOCK_LENGTH));
    return values.sort();
  }
}
