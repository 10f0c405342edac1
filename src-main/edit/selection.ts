import type { Episode } from '../demo/episodes.ts';
import type { Range } from '../demo/ranges.ts';
import type { Cuts } from './cut.ts';
import { misfit, requireAmong } from './misfit.ts';
import { numbersOf } from './number-list.ts';
import { dispatch, type Handlers, type Operation, type OperationName } from './operations.ts';
import { searchKey, type Found } from './search-steps.ts';

/** All that it takes to work out which steps an edit list keeps. Positions are the source's. */
export interface Timeline {
  readonly episodes: readonly Episode[];
  /** What the repair takes out. */
  readonly repairCuts: Cuts;
  readonly found: Found;
}

export interface Selection {
  /** The steps of each episode that will be written. */
  readonly kept: readonly Range[];
  /** The source's episodes that are dropped whole. */
  readonly dropped: ReadonlySet<Episode>;
  /** The repair's and the edits' together. */
  readonly cuts: Cuts;
}

/** What the operations so far have marked. */
class Marks {
  readonly holes: Range[] = [];
  readonly breaks: number[] = [];
  readonly dropped = new Set<Episode>();
  longestEpisode = Infinity;

  constructor(readonly timeline: Timeline) {
    this.cut(timeline.repairCuts.frames ?? []);
    this.cut(timeline.repairCuts.actions ?? []);
  }

  get frames(): number {
    return frameCount(this.timeline.episodes);
  }

  cut(ranges: readonly Range[]): void {
    for (const range of ranges) this.holes.push(range);
  }

  keepWhere(isKept: (episode: Episode) => boolean): void {
    for (const episode of this.timeline.episodes) if (!isKept(episode)) this.dropped.add(episode);
  }

  /** The stretches of steps that are left, each with the episode that it is part of. */
  remaining(): (Range & { episode: Episode })[] {
    const episodes = this.timeline.episodes.filter((episode) => !this.dropped.has(episode));
    const steps = episodes.map((episode) => ({ ...stepsOf(episode), episode }));
    // A break is a hole of no width.
    return subtract(steps, [...this.holes, ...this.breaks.map((at) => ({ start: at, end: at }))]);
  }

  named(operation: Extract<Operation, { episodes: string }>): Episode[] {
    const { episodes } = this.timeline;
    const numbers = numbersOf(operation.episodes);
    requireAmong(operation, 'episode', numbers, episodes.length, 1);
    return numbers.map((number) => episodes[number - 1]!);
  }
}

function isBetween(value: number, { min, max }: { min?: number; max?: number }): boolean {
  // Rewards are 32-bit, so ten of 0.1 do not quite make 1.
  const shown = Number(value.toPrecision(6));
  return shown >= (min ?? -Infinity) && shown <= (max ?? Infinity);
}

function cutFound(operation: Operation<'cut-idle' | 'cut-choice'>, marks: Marks): void {
  const found = marks.timeline.found[searchKey(operation)];
  if (!found) throw misfit(operation, 'the recording has no such branch');
  marks.cut(found);
}

const SELECTIONS: Partial<Handlers<OperationName, Marks, void>> = {
  'drop-episodes'(operation, marks) {
    for (const episode of marks.named(operation)) marks.dropped.add(episode);
  },
  'restore-episodes'(operation, marks) {
    for (const episode of marks.named(operation)) marks.dropped.delete(episode);
  },
  'keep-episodes'(operation, marks) {
    const named = new Set(marks.named(operation));
    marks.keepWhere((episode) => named.has(episode));
  },
  'keep-return': (range, marks) =>
    marks.keepWhere(({ totalReward }) => isBetween(totalReward, range)),
  'keep-length': ({ min = 0, max = Infinity }, marks) =>
    marks.keepWhere(({ steps }) => steps >= min && steps <= max),
  'keep-best'({ count }, marks) {
    const rank = ({ totalReward }: Episode): number =>
      Number.isFinite(totalReward) ? totalReward : -Number.MAX_VALUE;
    const left = [...new Set(marks.remaining().map(({ episode }) => episode))];
    const best = new Set(left.sort((a, b) => rank(b) - rank(a)).slice(0, count));
    marks.keepWhere((episode) => best.has(episode));
  },

  trim({ start: head = 0, end: tail = 0 }, marks) {
    for (const { start, end } of marks.timeline.episodes.map(stepsOf)) {
      if (head > 0) marks.cut([{ start, end: Math.min(end, start + head) }]);
      if (tail > 0) marks.cut([{ start: Math.max(start, end - tail), end }]);
    }
  },
  'cut-steps'(operation, marks) {
    requireAmong(operation, 'step', [operation.first, operation.last], marks.frames);
    marks.cut([{ start: operation.first, end: operation.last + 1 }]);
  },
  'keep-steps'(operation, marks) {
    requireAmong(operation, 'step', [operation.first, operation.last], marks.frames);
    marks.cut([
      { start: 0, end: operation.first },
      { start: operation.last + 1, end: marks.frames },
    ]);
  },
  'cut-idle': cutFound,
  'cut-choice': cutFound,
  'split-at'(operation, marks) {
    const { step } = operation;
    if (!marks.timeline.episodes.some(({ start, steps }) => step > start && step < start + steps)) {
      throw misfit(operation, 'that step is not in the middle of an episode');
    }
    marks.breaks.push(step);
  },
  'split-every'({ steps }, marks) {
    marks.longestEpisode = Math.min(marks.longestEpisode, steps);
  },
};

/** Applies, in order, the operations that choose steps. The others are passed over. */
export function select(timeline: Timeline, operations: readonly Operation[]): Selection {
  const marks = new Marks(timeline);
  for (const operation of operations) dispatch(SELECTIONS, operation, marks);
  const kept: Range[] = [];
  for (const { start, end } of marks.remaining()) {
    for (let at = start; at < end; at += marks.longestEpisode) {
      kept.push({ start: at, end: Math.min(end, at + marks.longestEpisode) });
    }
  }
  const cuts = {
    frames: timeline.repairCuts.frames,
    actions: subtract(timeline.episodes.map(stepsOf), kept),
    breaks: kept.flatMap(({ start }, index) => (start === kept[index - 1]?.end ? start : [])),
  };
  return { kept, dropped: marks.dropped, cuts };
}

export function frameCount(episodes: readonly Episode[]): number {
  const last = episodes.at(-1);
  return last ? last.start + last.steps + 1 : 0;
}

/** The frames of an episode that have an action. */
export function stepsOf({ start, steps }: Episode): Range {
  return { start, end: start + steps };
}

/** What `holes`, in any order, leave of `ranges`, which must rise. */
export function subtract<Piece extends Range>(
  ranges: readonly Piece[],
  holes: readonly Range[],
): Piece[] {
  const sorted = [...holes].sort((a, b) => a.start - b.start);
  const pieces: Piece[] = [];
  let next = 0;
  let start = 0;
  for (const range of ranges) {
    start = Math.max(start, range.start);
    for (let hole = sorted[next]; hole && hole.start < range.end; hole = sorted[++next]) {
      if (hole.start > start) pieces.push({ ...range, start, end: hole.start });
      start = Math.max(start, hole.end);
    }
    if (start < range.end) pieces.push({ ...range, start });
  }
  return pieces;
}
