import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RangeCursor, RangeList, sizeOf, subtract, unionOf, type Ranges } from './ranges.ts';

const FRAMES = [...Array(40).keys()];
const ranges = fc.subarray(FRAMES).map((frames) => {
  const list = new RangeList();
  for (const frame of frames) list.add(frame);
  return list;
});
const holds = (list: Ranges, frame: number) =>
  [...list].some(({ start, end }) => frame >= start && frame < end);
const framesIn = (list: Ranges) => FRAMES.filter((frame) => holds(list, frame));

test('a union holds each frame of its ranges once, however they overlap', () => {
  fc.assert(
    fc.property(ranges, ranges, (some, others) => {
      const union = unionOf([some, undefined, others]);
      const expected = framesIn([...some, ...others]);
      const cursor = new RangeCursor(union);
      expect(FRAMES.filter((frame) => cursor.covers(frame))).toEqual(expected);
      expect(sizeOf(union)).toBe(expected.length);
    }),
    { seed: 1 },
  );
});

test('subtracting leaves exactly the frames that are in no hole, each time it is read', () => {
  fc.assert(
    fc.property(ranges, ranges, (whole, holes) => {
      const left = subtract(whole, holes);
      expect(framesIn(left)).toEqual(framesIn(whole).filter((frame) => !holds(holes, frame)));
    }),
    { seed: 1 },
  );
});

test('a list gives back thousands of ranges, and joins those that touch or overlap', () => {
  const list = new RangeList();
  const expected = Array.from({ length: 10_000 }, (_, at) => ({ start: 9 * at, end: 9 * at + 5 }));
  for (const { start } of expected)
    for (const [from, to] of [
      [0, 3],
      [1, 2],
      [2, 4],
      [4, 5],
    ])
      list.add(start + from, start + to);
  expect([[...list], list.count]).toEqual([expected, 50_000]);
});
