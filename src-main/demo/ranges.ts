import { NumberColumn } from './number-column.ts';

/** Frames `start` up to, but not including, `end`. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** In rising order, to be gone through any number of times. There can be too many for an array. */
export type Ranges = Iterable<Range>;

const EVERY_FRAME = [{ start: 0, end: Infinity }];

export function sizeOf(ranges: Ranges): number {
  let size = 0;
  for (const { start, end } of ranges) size += end - start;
  return size;
}

/** Collects frames in rising order, joining neighbours. */
export class RangeList implements Ranges {
  readonly #starts = new NumberColumn();
  /** Of all but the last, which may still grow. */
  readonly #ends = new NumberColumn();
  #lastEnd = -1;
  #count = 0;

  /** How many ranges it holds. */
  get length(): number {
    return this.#starts.length;
  }

  /** How many frames it holds. */
  get count(): number {
    return this.#count;
  }

  add(start: number, end: number = start + 1): void {
    if (start > this.#lastEnd) {
      if (this.length > 0) this.#ends.push(this.#lastEnd);
      this.#starts.push(start);
    }
    this.#count += Math.max(0, end - Math.max(start, this.#lastEnd));
    this.#lastEnd = Math.max(end, this.#lastEnd);
  }

  *[Symbol.iterator](): Generator<Range> {
    for (let index = 0; index < this.length; index++) {
      const end = index < this.#ends.length ? this.#ends.get(index) : this.#lastEnd;
      yield { start: this.#starts.get(index), end };
    }
  }
}

/** Every frame that is in any of the lists. */
export function unionOf(lists: readonly (Ranges | undefined)[]): Ranges {
  if (lists.length <= 1) return lists[0] ?? [];
  const half = lists.length / 2;
  const [left, right] = [unionOf(lists.slice(0, half)), unionOf(lists.slice(half))];
  return subtract(EVERY_FRAME, subtract(subtract(EVERY_FRAME, left), right));
}

/** What `holes` leave of `ranges`. */
export function subtract(ranges: Ranges, holes: Ranges): Ranges {
  return {
    *[Symbol.iterator]() {
      const ahead = new RangeCursor(holes);
      let start = 0;
      for (const range of ranges) {
        start = Math.max(start, range.start);
        for (let hole; (hole = ahead.nextBefore(range.end)); start = Math.max(start, hole.end))
          if (hole.start > start) yield { start, end: hole.start };
        if (start < range.end) yield { start, end: range.end };
      }
    },
  };
}

/** Moves through ranges, beside frames that rise too. */
export class RangeCursor {
  readonly #rest: Iterator<Range, undefined>;
  #next: Range | undefined;
  #coveredTo = 0;

  constructor(ranges: Ranges) {
    this.#rest = ranges[Symbol.iterator]() as Iterator<Range, undefined>;
    this.#next = this.#rest.next().value;
  }

  /** Takes the next range, if it starts before `frame`. */
  nextBefore(frame: number): Range | undefined {
    const range = this.#next;
    if (!range || range.start >= frame) return undefined;
    this.#next = this.#rest.next().value;
    this.#coveredTo = range.end;
    return range;
  }

  covers(frame: number): boolean {
    while (this.nextBefore(frame + 1));
    return frame < this.#coveredTo;
  }
}
