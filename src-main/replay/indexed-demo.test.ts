import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sourceOf } from '../demo/byte-source.ts';
import { healthyPlay, specOf } from '../testing/episodes.ts';
import { temporaryFolder } from '../testing/folders.ts';
import { storeAsUnity } from '../testing/unity-files.ts';
import { indexDemo } from './index-demo.ts';
import { IndexedDemo } from './indexed-demo.ts';

const spec = specOf();
const SPIKE = 71_234;
/** Long enough for many chunks, and for an outline that is coarser than its frames. */
const play = healthyPlay(spec, [5000, 3, 70_000, 9000]);
const frames = play.flatMap((episode) => episode.frames);
Object.assign(frames[SPIKE], { reward: 99 });
const bytes = storeAsUnity(spec, play);

function open(prefixBytes?: number) {
  const path = join(temporaryFolder({ 'a.demo': bytes }), 'a.demo');
  return new IndexedDemo(path, bytes.length, indexDemo(sourceOf(bytes), {}, prefixBytes).index);
}

function expectFrame(demo: IndexedDemo, frame: number) {
  const page = demo.page(frame, true);
  const row = frame - page.start;
  expect([...page.observations[0].slice(3 * row, 3 * row + 3)]).toEqual(
    frames[frame].observations[0],
  );
  expect([...page.actions.slice(2 * row, 2 * row + 2)]).toEqual(frames[frame].action ?? [0, 0]);
  return { stored: [...page.storedActions.slice(2 * row, 2 * row + 2)], soFar: page.returns[row] };
}

describe('an indexed demo', () => {
  it('gives any frame, with its return so far and the action that the file has there', () => {
    const demo = open();
    for (const frame of [frames.length - 1, 0, 4096, 4097, 5000, 5001]) expectFrame(demo, frame);
    expect(expectFrame(demo, 5005 + 20_000)).toEqual({
      stored: frames[25_004].action,
      soFar: 5000,
    });
  });

  it('gives the same frames from the start of a file alone', () => {
    const demo = open(2 ** 20);
    expect(demo.index.frames).toBeLessThan(frames.length / 2);
    for (const frame of [0, 5001, demo.index.frames - 1]) expectFrame(demo, frame);
  });

  it.each([frames.length, 3000, 20])('loses no spike in a chart of %i frames', async (span) => {
    const start = Math.max(0, SPIKE - span + 7);
    const trace = await open().trace([{ kind: 'reward' }], { start, end: start + span });
    expect(trace.series[0].highs.indexOf(99)).toBe(
      Math.floor((SPIKE - trace.start) / trace.stride),
    );
  });
});
