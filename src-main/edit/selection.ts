import {
  countFrames,
  episodesWhere,
  stepsOf,
  totalRewardsOf,
  type Episode,
  type Episodes,
} from '../demo/episodes.ts';
import { RangeCursor, RangeList, subtract, unionOf, type Ranges } from '../demo/ranges.ts';
import type { Cuts } from './cut.ts';
import { misfit, requireAmong } from './misfit.ts';
import { numbersOf } from './number-list.ts';
import { dispatch, type Handlers, type Operation, type OperationName } from './operations.ts';
import { searchKey, type Found } from './search-steps.ts';

/** All that it takes to work out which steps an edit list keeps. Positions are the source's. */
export interface Timeline {
  readonly episodes: Episodes;
  /** What the repair takes out. */
  readonly repairCuts: Cuts;
  readonly found: Found;
}

export interface Selection {
  /** The steps of each episode that will be written. */
  readonly kept: Ranges;
  /** 1 for each of the source's episodes that is dropped whole. */
  readonly dropped: Uint8Array;
  /** The repair's and the edits' together. */
  readonly cuts: Cuts;
}

/** What the operations so far have marked. */
class Marks {
  readonly holes: (Ranges | undefined)[];
  readonly breaks: number[] = [];
  readonly dropped: Uint8Array;
  longestEpisode = Infinity;

  constructor(readonly timeline: Timeline) {
    this.holes = [timeline.repairCuts.frames, timeline.repairCuts.actions];
    this.dropped = new Uint8Array(timeline.episodes.length);
  }

  get frames(): number {
    return countFrames(this.timeline.episodes);
  }

  cut(ranges: Ranges): void {
    this.holes.push(ranges);
  }

  keepWhere(isKept: (episode: Episode, index: number) => boolean): void {
    const { episodes } = this.timeline;
    for (let index = 0; index < episodes.length; index++)
      if (!isKept(episodes.at(index)!, index)) this.dropped[index] = 1;
  }

  /** The stretches of steps that are left. */
  remaining(): Ranges {
    const episodes = episodesWhere(this.timeline.episodes, (_, index) => !this.dropped[index]);
    return subtract(stepsOf(episodes), unionOf(this.holes));
  }

  /** The indexes of the episodes that an operation names. */
  named(operation: Extract<Operation, { episodes: string }>): number[] {
    const numbers = numbersOf(operation.episodes);
    requireAmong(operation, 'episode', numbers, this.timeline.episodes.length, 1);
    return numbers.map((number) => number - 1);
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
    for (const index of marks.named(operation)) marks.dropped[index] = 1;
  },
  'restore-episodes'(operation, marks) {
    for (const index of marks.named(operation)) marks.dropped[index] = 0;
  },
  'keep-episodes'(operation, marks) {
    const named = new Set(marks.named(operation));
    marks.keepWhere((_, index) => named.has(index));
  },
  'keep-return': (range, marks) =>
    marks.keepWhere(({ totalReward }) => isBetween(totalReward, range)),
  'keep-length': ({ min = 0, max = Infinity }, marks) =>
    marks.keepWhere(({ steps }) => steps >= min && steps <= max),
  'keep-best'({ count }, marks) {
    const { episodes } = marks.timeline;
    const ranks = totalRewardsOf(episodes).map((total) =>
      Number.isFinite(total) ? total : -Number.MAX_VALUE,
    );
    const stepsLeft = stepsByEpisode(episodes, marks.remaining());
    const left = stepsLeft.map((_, index) => index).filter((index) => stepsLeft[index]);
    const best = new Set(left.sort((a, b) => ranks[b]! - ranks[a]!).subarray(0, count));
    marks.keepWhere((_, index) => best.has(index));
  },

  trim({ start: head = 0, end: tail = 0 }, marks) {
    const ends = new RangeList();
    for (const { start, end } of stepsOf(marks.timeline.episodes)) {
      if (head > 0) ends.add(start, Math.min(end, start + head));
      if (tail > 0) ends.add(Math.max(start, end - tail), end);
    }
    marks.cut(ends);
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
    const isAround = ({ start, steps }: Episode): boolean => step > start && step < start + steps;
    if (episodesWhere(marks.timeline.episodes, isAround).length === 0) {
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
  const kept = divided(marks.remaining(), marks.breaks, marks.longestEpisode);
  const breaks = [];
  let endBefore = -1;
  for (const { start, end } of kept) {
    if (start === endBefore) breaks.push(start);
    endBefore = end;
  }
  const actions = subtract(stepsOf(timeline.episodes), kept);
  return {
    kept,
    dropped: marks.dropped,
    cuts: { frames: timeline.repairCuts.frames, actions, breaks },
  };
}

/** How many of `steps` lie in each episode. */
export function stepsByEpisode(episodes: Episodes, steps: Ranges): Uint32Array {
  const ahead = new RangeCursor(steps);
  return new Uint32Array(episodes.length).map((_, index) => {
    const episode = episodes.at(index)!;
    let count = 0;
    for (let piece; (piece = ahead.nextBefore(episode.start + episode.steps));)
      count += piece.end - piece.start;
    return count;
  });
}

function divided(stretches: Ranges, breaks: readonly number[], longest: number): Ranges {
  // A break is a hole of no width.
  const holes = [...breaks].sort((a, b) => a - b).map((at) => ({ start: at, end: at }));
  return {
    *[Symbol.iterator]() {
      for (const { start, end } of subtract(stretches, holes))
        for (let at = start; at < end; at += longest)
          yield { start: at, end: Math.min(end, at + longest) };
    },
  };
}
