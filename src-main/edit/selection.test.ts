import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sourceOf } from '../demo/byte-source.ts';
import { End, Missing } from '../demo/model.ts';
import type { Choices } from '../doctor/codes.ts';
import { examine } from '../doctor/examine.ts';
import {
  healthyPlay,
  specOf,
  toEpisodes,
  toRecording,
  writeDemo,
  type PlainEpisode,
  type PlainFrame,
} from '../testing/episodes.ts';
import { editListOf } from './edit-list.ts';
import { editedRecording, identify, timelineOf } from './edited-recording.ts';
import type { Operation } from './operations.ts';
import { select } from './selection.ts';

const spec = specOf({ branches: [4] });

/** Each frame's first value is its place on the timeline, plus one. */
function play(lengths: number[], change: (frame: PlainFrame, at: number) => object = () => ({})) {
  return healthyPlay(spec, lengths).map(({ frames, end }) => ({
    end,
    frames: frames.map((frame) => ({ ...frame, ...change(frame, placeOf(frame)) })),
  }));
}

const placeOf = ({ observations }: PlainFrame) => observations[0]![0]! - 1;

function open(episodes: PlainEpisode[]) {
  const source = sourceOf(writeDemo(toRecording(spec, episodes)));
  return { source, examination: examine(source) };
}

function edit(episodes: PlainEpisode[], operations: Operation[], choices?: Choices) {
  const { source, examination } = open(episodes);
  const edits = editListOf(operations);
  return toEpisodes(editedRecording(source, examination, { edits, choices }));
}

/** The places of the first and last frame of each episode. */
function spans(episodes: PlainEpisode[]) {
  return episodes
    .map(({ frames }) => `${placeOf(frames[0]!)}-${placeOf(frames.at(-1)!)}`)
    .join(' ');
}

const spoil = (at: number) => (_: PlainFrame, place: number) =>
  place === at ? { observations: [[at + 1, NaN, 0]] } : {};

describe('on episodes 0-4, 5-7, 8-14 and 15-18, with returns of 1.75, 1.25, 2.25 and 1.5', () => {
  const episodes = play([4, 2, 6, 3]);

  test.each<[Operation[], string]>([
    [[{ op: 'drop-episodes', episodes: '1,3' }], '5-7 15-18'],
    [[{ op: 'keep-episodes', episodes: '2-3' }], '5-7 8-14'],
    [[{ op: 'keep-return', min: 1.5, max: 2 }], '0-4 15-18'],
    [[{ op: 'keep-length', max: 3 }], '5-7 15-18'],
    [[{ op: 'keep-best', count: 2 }], '0-4 8-14'],
    [
      [
        { op: 'drop-episodes', episodes: '3' },
        { op: 'keep-best', count: 2 },
      ],
      '0-4 15-18',
    ],
    [
      [
        { op: 'keep-best', count: 1 },
        { op: 'restore-episodes', episodes: '2' },
      ],
      '5-7 8-14',
    ],
    [
      [
        { op: 'drop-episodes', episodes: '1' },
        { op: 'drop-episodes', episodes: '2' },
      ],
      '8-14 15-18',
    ],
    [[{ op: 'trim', start: 1, end: 2 }], '1-2 9-12'],
    [[{ op: 'cut-steps', first: 10, last: 11 }], '0-4 5-7 8-10 12-14 15-18'],
    [[{ op: 'keep-steps', first: 3, last: 9 }], '3-4 5-7 8-10'],
    [[{ op: 'split-at', step: 10 }], '0-4 5-7 8-10 10-14 15-18'],
    [[{ op: 'split-every', steps: 3 }], '0-3 3-4 5-7 8-11 11-14 15-18'],
  ])('%j leaves %s', (operations, expected) => {
    expect(spans(edit(episodes, operations))).toBe(expected);
  });

  test('a cut ends the episode as cut off, and takes the rewards of its steps along', () => {
    const [before, after] = edit(episodes, [{ op: 'cut-steps', first: 1, last: 2 }]);
    expect([before!.end, after!.end]).toEqual([End.CutOff, End.Terminated]);
    expect(before!.frames.map(({ reward }) => reward)).toEqual([0, 0.25]);
    expect(after!.frames.map(({ reward }) => reward)).toEqual([0, 1]);
  });

  test.each<[Operation, string]>([
    [{ op: 'drop-episodes', episodes: '5' }, 'there is no episode 5; they run from 1 to 4'],
    [{ op: 'keep-episodes', episodes: '0' }, 'there is no episode 0'],
    [{ op: 'cut-steps', first: 3, last: 19 }, 'there is no step 19; they run from 0 to 18'],
    [{ op: 'split-at', step: 5 }, 'not in the middle of an episode'],
    [{ op: 'cut-choice', branch: 1, choice: 0 }, 'no such branch'],
  ])('%j is refused', (operation, message) => {
    expect(() => edit(episodes, [operation])).toThrow(message);
  });
});

test('a return rule is not thrown by the rounding of 32-bit rewards', () => {
  const episodes = play([10], (_, at) => ({ reward: at > 0 ? 0.7 : 0 }));
  expect(spans(edit(episodes, [{ op: 'keep-return', min: 7 }]))).toBe('0-10');
});

test('idle stretches go from the given length on, and never join across episodes', () => {
  const idle = [1, 2, 4, 5, 6, 8, 9, 11, 12];
  const episodes = play([10, 4], (_, at) => (idle.includes(at) ? { action: [0] } : {}));
  expect(spans(edit(episodes, [{ op: 'cut-idle', steps: 3 }]))).toBe('0-4 7-10 11-15');
  const withoutZeros = edit(episodes, [{ op: 'cut-choice', branch: 0, choice: 0 }]);
  expect(spans(withoutZeros)).toBe('0-1 3-4 7-8 13-15');
});

describe('beside steps that the doctor drops', () => {
  test('positions stay those of the source', () => {
    const edited = edit(play([6, 3], spoil(2)), [
      { op: 'cut-steps', first: 4, last: 4 },
      { op: 'drop-episodes', episodes: '2' },
    ]);
    expect(spans(edited)).toBe('0-1 3-4 5-6');
    expect(edited[0]!.frames.at(-1)!.missing).toBe(Missing.Observation);
  });

  test('the best episodes are chosen among those that it leaves', () => {
    const episodes = play([3, 1, 2], (_, at) => (at === 5 ? { reward: 9 } : {}));
    episodes[1]!.frames[0] = { ...episodes[1]!.frames[0]!, ...spoil(4)({} as PlainFrame, 4) };
    expect(spans(edit(episodes, [{ op: 'keep-best', count: 1 }]))).toBe('0-3');
  });

  test('an error counts as settled only when all its steps are cut', () => {
    const episodes = play([4, 4], (_, at) => (at === 1 || at === 6 ? { action: [9] } : {}));
    const { source, examination } = open(episodes);
    const fault = examination.diagnoses.find(({ code }) => code === 'discrete-out-of-range')!;
    const settles = (...operations: Operation[]) =>
      editedRecording(source, examination, { edits: editListOf(operations) }).cutsOut(fault);
    expect(settles({ op: 'drop-episodes', episodes: '1' })).toBe(false);
    expect(settles({ op: 'trim', start: 2 })).toBe(true);
  });
});

test('a list that names positions refuses another file, and a list of rules does not', () => {
  const [made, other] = [open(play([3, 3])), open(play([3, 3], () => ({ reward: 2 })))];
  const apply = ({ source, examination }: typeof made, operation: Operation) =>
    toEpisodes(
      editedRecording(source, examination, {
        edits: editListOf([operation], identify(made.source, made.examination)),
      }),
    );
  expect(apply(made, { op: 'drop-episodes', episodes: '1' })).toHaveLength(1);
  expect(apply(other, { op: 'keep-best', count: 1 })).toHaveLength(1);
  expect(() => apply(other, { op: 'drop-episodes', episodes: '1' })).toThrow('for another file');
});

test('any edits leave only recorded transitions, and exactly those that the preview shows', () => {
  const small = fc.integer({ min: 1, max: 5 });
  const operation = fc.oneof(
    fc.record({
      op: fc.constantFrom('drop-episodes', 'restore-episodes'),
      episodes: fc.constantFrom('1', '2', '1-3'),
    }),
    fc.record({ op: fc.constant('trim'), start: fc.nat(2), end: fc.nat(2) }),
    fc.record({ op: fc.constant('keep-best'), count: small }),
    fc.record({ op: fc.constantFrom('split-every', 'cut-idle'), steps: small }),
    fc.record({ op: fc.constant('cut-choice'), branch: fc.constant(0), choice: fc.nat(3) }),
    fc
      .tuple(fc.nat(8), fc.nat(3))
      .map(([first, more]) => ({ op: 'cut-steps', first, last: first + more })),
  ) as fc.Arbitrary<Operation>;
  const lengths = fc.array(fc.integer({ min: 3, max: 12 }), { minLength: 3, maxLength: 6 });

  fc.assert(
    fc.property(
      lengths,
      fc.nat(20),
      fc.array(operation, { maxLength: 4 }),
      (sizes, bad, operations) => {
        const episodes = play(sizes, (frame, at) => ({ reward: at, ...spoil(bad)(frame, at) }));
        const recorded = episodes.flatMap(({ frames }) => frames);
        const { source, examination } = open(episodes);
        const kept = [...select(timelineOf(source, examination, {}, operations), operations).kept];
        const edited = edit(episodes, operations);

        expect(edited.map(({ frames }) => frames.slice(0, -1).map(placeOf))).toEqual(
          kept.map(({ start, end }) =>
            Array.from({ length: end - start }, (_, step) => start + step),
          ),
        );
        for (const { frames } of edited) {
          frames.slice(1).forEach((next, index) => {
            const at = placeOf(frames[index]!);
            expect(frames[index]!.action).toEqual(recorded[at]!.action);
            expect(next.reward).toBe(at + 1);
            if (!next.missing) expect(next.observations).toEqual(recorded[at + 1]!.observations);
          });
        }
      },
    ),
    { seed: 5, numRuns: 150 },
  );
});
