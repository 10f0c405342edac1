import { expect, test } from 'vitest';
import { keptShares } from './kept-shares.ts';

test('a stretch counts with its final frame, which a split shares with the next', () => {
  const kept = [
    { start: 0, end: 2 },
    { start: 2, end: 5 },
    { start: 13, end: 15 },
  ];
  expect(keptShares(kept, 16, 4)).toEqual([1, 0.5, 0, 0.75]);
});
