import { encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { imageSensor } from '../sandbox/game.ts';
import { CAMERAS, noisyPngs } from '../testing/cameras.ts';
import { decodePixelBytes, decodePixels, encodePixels, hasBytePixels } from './pixels.ts';

const pair = { ...imageSensor('Pair', 0), shape: [3, 1, 2] };
const png = encode({ width: 2, height: 1, channels: 3, data: Uint8Array.of(1, 2, 3, 4, 5, 6) });

test('pixels come in the order of the shape, or in the layout asked for', () => {
  expect([...decodePixelBytes(pair, png)]).toEqual([1, 4, 2, 5, 3, 6]);
  expect([...decodePixelBytes(pair, png, 'hwc')]).toEqual([1, 2, 3, 4, 5, 6]);
  expect(decodePixels(pair, png, 'hwc')).toEqual(
    Float32Array.from([1, 2, 3, 4, 5, 6], (byte) => byte / 255),
  );
});

test('only cameras that average no channels have byte pixels', () => {
  expect(CAMERAS.map(hasBytePixels)).toEqual([true, false, true, false, true]);
});

test.each([
  ['another size', { ...pair, shape: [3, 2, 2] }, png],
  ['too few channels', { ...pair, shape: [4, 1, 2] }, png],
  ['a cut-off PNG', pair, png.subarray(0, -20)],
])('%s is refused by name', (_, sensor, bytes) => {
  expect(() => decodePixels(sensor, bytes)).toThrow(/"Pair" does not give its shape/);
});

describe.each(CAMERAS)('$name', (sensor) => {
  test('encoding gives PNGs that decode to the same values', () => {
    const values = decodePixels(sensor, noisyPngs(sensor, 1));
    expect([...decodePixels(sensor, encodePixels(sensor, values))]).toEqual(
      [...values].map((value) => expect.closeTo(value, 6)),
    );
  });
});
