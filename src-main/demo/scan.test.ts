import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { imageSensor } from '../sandbox/game.ts';
import { play as anyPlay, SEEDED } from '../testing/arbitrary.ts';
import { findingsOf, repaired } from '../testing/doctor.ts';
import { healthyPlay, pairsOf, readDemo, specOf } from '../testing/episodes.ts';
import { RELEASES, storeAsUnity, storedParts } from '../testing/unity-files.ts';
import { sourceOf } from './byte-source.ts';
import { RetakeError } from './errors.ts';
import { End } from './model.ts';
import { surveyDemo } from './survey.ts';

const spec = specOf();
const play = healthyPlay(spec, [12, 12]);
const survey = (bytes) => surveyDemo(sourceOf(bytes));
const endsOf = (parts) => parts.map((_, index) => Buffer.concat(parts.slice(0, index + 1)).length);

describe('recovering damaged files', () => {
  it.each(RELEASES)('finds exactly the whole records of a %s file cut at any byte', (release) => {
    const parts = storedParts(spec, play, { release });
    const [preambleEnd, ...recordEnds] = endsOf(parts).slice(0, -1);
    const bytes = Buffer.concat(parts);
    for (let size = preambleEnd; size <= bytes.length; size++) {
      expect(survey(bytes.subarray(0, size)).evidence.records).toBe(
        recordEnds.filter((end) => end <= size).length,
      );
    }
  });

  it('does so for any recording', () => {
    fc.assert(
      fc.property(anyPlay, fc.nat(), ({ spec, episodes }, position) => {
        const parts = storedParts(spec, episodes);
        const [preambleEnd, ...recordEnds] = endsOf(parts).slice(0, -1);
        const size = preambleEnd + (position % (recordEnds.at(-1) - preambleEnd));
        const { evidence } = survey(Buffer.concat(parts).subarray(0, size));
        expect(evidence.records).toBe(recordEnds.filter((end) => end <= size).length);
      }),
      SEEDED,
    );
  });

  it.each([
    ['zeros', 0],
    ['garbage', 0xa7],
  ])('resumes after a hole of %s, as a new episode', (_, fill) => {
    const parts = storedParts(spec, play);
    const ends = endsOf(parts);
    const bytes = Buffer.concat(parts).fill(fill, ends[4] + 9, ends[7] - 3);
    const { episodes } = readDemo(bytes);
    const { frames } = play[0];
    expect(pairsOf(episodes)).toEqual(
      pairsOf([{ frames: frames.slice(0, 4) }, { frames: frames.slice(7) }, play[1]]),
    );
    expect(episodes.map(({ end }) => end)).toEqual([End.CutOff, End.Terminated, End.Terminated]);
    expect(findingsOf(bytes)['damaged-bytes'].message).toContain(
      `Lost: ${ends[7] - ends[4]} bytes and 3 steps`,
    );
  });

  it.each(['closed', 'crashed'] as const)(
    'keeps all of a %s file with a zero-filled tail',
    (closing) => {
      const bytes = Buffer.concat([storeAsUnity(spec, play, { closing }), Buffer.alloc(4096)]);
      expect(readDemo(bytes).episodes).toEqual(play);
      expect(findingsOf(bytes)['damaged-bytes'].message).toContain('4,096 bytes');
    },
  );

  it('reads the records behind a destroyed header', () => {
    const bytes = Buffer.from(storeAsUnity(spec, play)).fill(0, 0, 33);
    expect(readDemo(bytes).episodes).toEqual(play);
    expect(findingsOf(bytes)['wrong-header'].fixable).toBe(true);
  });

  describe.each(['0.10', '1.1'] as const)('with a long name in %s', (release) => {
    const discrete = specOf({ branches: [3, 4] });
    const episodes = [{ ...healthyPlay(discrete, [12])[0], end: End.CutOff }];

    it.each([20, 21, 22, 23, 25, 27, 30, 34])('rebuilds what %i characters overwrote', (length) => {
      const bytes = storeAsUnity(discrete, episodes, { release, name: 'n'.repeat(length) });
      expect(findingsOf(bytes)['header-overflow'].fixable).toBe(true);
      const demo = readDemo(repaired(bytes));
      expect(demo.spec.actions).toEqual(discrete.actions);
      expect(demo.episodes).toEqual(episodes);
    });

    it('reads an unclosed file, where the name was overwritten instead', () => {
      const bytes = storeAsUnity(discrete, episodes, {
        release,
        name: 'n'.repeat(32),
        closing: 'crashed',
      });
      expect(readDemo(bytes).episodes).toEqual(episodes);
    });
  });

  it('reads no more than a window for a length prefix of 4 GB', () => {
    const [preamble, ...records] = storedParts(spec, play);
    const bytes = Buffer.concat([
      preamble,
      Uint8Array.of(0xff, 0xff, 0xff, 0xff, 0x0f),
      ...records,
    ]);
    const lengths = [];
    const read = (offset, length) => (
      lengths.push(length),
      bytes.subarray(offset, offset + length)
    );
    expect(surveyDemo({ size: bytes.length, read }).evidence.records).toBe(26);
    expect(Math.max(...lengths)).toBeLessThanOrEqual(2 ** 20);
  });

  it('refuses a camera that no memory could hold', () => {
    const huge = specOf(undefined, [imageSensor('Camera', 20_000)]);
    const frame = { observations: [new Uint8Array(9)], reward: 0, action: [0, 0] };
    const bytes = storeAsUnity(huge, [{ frames: [frame, frame], end: End.Terminated }]);
    expect(() => survey(bytes)).toThrow('past the limit of 64 MB');
  });

  it('gives up on a file with damage between all its records', () => {
    const [preamble, record] = storedParts(spec, play);
    const bytes = Buffer.concat([
      preamble,
      ...new Array(10_100).fill([record, Uint8Array.of(0)]).flat(),
    ]);
    expect(() => survey(bytes)).toThrow(expect.objectContaining({ code: 'too-damaged' }));
  });

  it('answers mutated bytes with a clear refusal or a file that needs no second repair', () => {
    const mutations = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 8 });
    fc.assert(
      fc.property(
        anyPlay,
        fc.constantFrom('0.11', '0.20', '1.1'),
        mutations,
        ({ spec, episodes }, release, changes) => {
          const bytes = storeAsUnity(spec, episodes, { release });
          for (const [position, byte] of changes) bytes[position % bytes.length] = byte;
          let once;
          try {
            once = repaired(bytes);
          } catch (error) {
            expect(error).toBeInstanceOf(RetakeError);
            return;
          }
          if (readDemo(once).episodes.length > 0) expect(repaired(once)).toEqual(once);
        },
      ),
      { ...SEEDED, numRuns: 600 },
    );
  });
});
