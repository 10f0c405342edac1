/** Frames `start` up to, but not including, `end`. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export function sizeOf(ranges: readonly Range[]): number {
  return ranges.reduce((sum, { start, end }) => sum + end - start, 0);
}

/** Collects frames in rising order, joining neighbours. */
export class RangeList {
  readonly #ranges: { start: number; end: number }[] = [];
  #count = 0;

  get ranges(): readonly Range[] {
    return this.#ranges;
  }

  /** How many frames it holds. */
  get count(): number {
    return this.#count;
  }

  add(start: number, end: number = start + 1): void {
    const last = this.#ranges.at(-1);
    if (last && start <= last.end) {
      this.#count += Math.max(0, end - last.end);
      last.end = Math.max(last.end, end);
    } else {
      this.#count += end - start;
      this.#ranges.push({ start, end });
    }
  }
}

/** A test for membership in `ranges`, to be asked about frames in rising order. */
export function risingMembership(ranges: readonly Range[]): (frame: number) => boolean {
  const sorted = [...ranges].sort((a, b) => a.start - b.start);
  let next = 0;
  let coveredTo = 0;
  return (frame) => {
    for (let range = sorted[next]; range && range.start <= frame; range = sorted[++next]) {
      coveredTo = Math.max(coveredTo, range.end);
    }
    return frame < coveredTo;
  };
}
