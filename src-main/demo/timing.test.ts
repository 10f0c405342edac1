import { describe, expect, it } from 'vitest';
import { healthyPlay, pairsOf, readDemo, specOf } from '../testing/episodes.ts';
import { storeAsUnity, type StoredRecord } from '../testing/unity-files.ts';
import { sourceOf } from './byte-source.ts';
import { End } from './model.ts';
import { surveyDemo } from './survey.ts';

const spec = specOf();
const play = healthyPlay(spec, [20, 20, 20]);
const timingOf = (bytes, assumed?) => surveyDemo(sourceOf(bytes), assumed).verdict.timing;

/** As a script stores play: each action beside its own observation. */
const align = (records: StoredRecord[]) =>
  records.map((record, index) =>
    record.end === End.None ? { ...record, action: (records[index + 1] ?? record).action } : record,
  );

describe('judging whether actions are late', () => {
  it.each(['closed', 'crashed', 'scripted'] as const)(
    "knows Unity's records for late when the file is %s",
    (closing) => {
      expect(timingOf(storeAsUnity(spec, play, { closing }))).toBe('late');
    },
  );

  it.each(['closed', 'crashed', 'scripted'] as const)(
    'leaves aligned actions alone when the file is %s',
    (closing) => {
      const bytes = storeAsUnity(spec, play, { closing, tamper: align });
      expect(timingOf(bytes)).toBe('aligned');
      expect(readDemo(bytes).episodes).toEqual(play);
    },
  );

  it("knows Unity's conversions by their empty last action", () => {
    const tamper = (records) =>
      align(records).map((record, index) =>
        index === records.length - 1 ? { ...record, action: [] } : record,
      );
    const single = [{ ...play[0], end: End.CutOff }];
    const bytes = storeAsUnity(spec, single, { release: '0.12', closing: 'scripted', tamper });
    expect(timingOf(bytes)).toBe('aligned');
    expect(readDemo(bytes).episodes).toEqual(single);
  });

  it.each([
    ['late', (records) => records.slice(1)],
    ['aligned', align],
  ])('tells %s from masks', (timing, tamper) => {
    const discrete = specOf({ branches: [3] });
    const [{ frames }] = healthyPlay(discrete, [10]);
    const masked = frames.map((frame) => ({
      ...frame,
      mask: [0, 1, 2].map((choice) => Number(choice !== frame.action?.[0])),
    }));
    const tamperAndTrim = (records) => tamper(records).slice(0, -1);
    const bytes = storeAsUnity(discrete, [{ frames: masked, end: End.CutOff }], {
      closing: 'scripted',
      tamper: tamperAndTrim,
    });
    expect(timingOf(bytes)).toBe(timing);
  });

  describe('without evidence', () => {
    const single = [{ ...play[0], end: End.CutOff }];
    const bytes = storeAsUnity(spec, single, {
      closing: 'scripted',
      tamper: (records) => align(records).slice(0, -1),
    });

    it('keeps the pairing and every action', () => {
      expect(timingOf(bytes)).toBeUndefined();
      expect(pairsOf(readDemo(bytes).episodes)).toEqual(pairsOf(single));
    });

    it("takes the user's word, but never against evidence", () => {
      expect(timingOf(bytes, 'late')).toBe('late');
      expect(timingOf(storeAsUnity(spec, play), 'aligned')).toBe('late');
    });
  });
});
