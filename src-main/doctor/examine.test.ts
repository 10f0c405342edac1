import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { End, Missing } from '../demo/model.ts';
import { imageSensor, vectorSensor } from '../sandbox/game.ts';
import { findingsOf, repaired } from '../testing/doctor.ts';
import {
  healthyPlay,
  pairsOf,
  png,
  readDemo,
  specOf,
  toRecording,
  writeDemo,
} from '../testing/episodes.ts';
import { RELEASES, storeAsUnity } from '../testing/unity-files.ts';
import { TITLES } from './codes.ts';

const vector = specOf();
const discrete = specOf({ branches: [3] });
const visual = specOf({ continuous: 1 }, [imageSensor('CameraSensor', 8), vectorSensor(2)]);

/** A file of healthy play, but for `change`, which sees each frame with its place on the timeline. */
function demo(spec, lengths, change?) {
  let index = 0;
  const episodes = healthyPlay(spec, lengths).map(({ frames, end }) => ({
    end,
    frames: frames.map((frame) => ({ ...frame, ...change?.(frame, index++) })),
  }));
  return { episodes, bytes: writeDemo(toRecording(spec, episodes)) };
}
const acting = (action) => (frame, index) =>
  frame.action ? { action: action(index) ?? frame.action } : {};
const codesOf = (bytes, options?) => Object.keys(findingsOf(bytes, options));
const actionsOf = (bytes) => pairsOf(readDemo(bytes).episodes).map(({ action }) => action);
const settle = (bytes, code, choice) => repaired(bytes, { choices: { [code]: choice } });

describe('the doctor', () => {
  it('has nothing to say of a healthy file', () => {
    expect(codesOf(demo(vector, [40, 41, 42]).bytes)).toEqual([]);
    expect(codesOf(demo(specOf({ continuous: 1, branches: [3, 2] }), [300]).bytes)).toEqual([]);
  });

  it.each(RELEASES)('leaves nothing to fix after repairing a file of %s', (release) => {
    const bytes = storeAsUnity(vector, healthyPlay(vector, [9, 8, 7]), { release });
    expect(findingsOf(bytes)['late-actions']).toMatchObject({ severity: 'warning', fixable: true });
    const left = Object.values(findingsOf(repaired(bytes)));
    expect(left.filter(({ fixable, severity }) => fixable || severity !== 'note')).toEqual([]);
  });

  it('explains every code in the manual', () => {
    const manual = readFileSync('docs/findings.md', 'utf8');
    expect(Object.keys(TITLES).filter((code) => !manual.includes(`\`${code}\``))).toEqual([]);
  });
});

describe('how a file is stored', () => {
  const play = healthyPlay(vector, [9, 8]);

  it.each([
    [{ closing: 'crashed' }, 'unclosed-file', 'warning'],
    [{ header: { numberSteps: 5 } }, 'wrong-header', 'error'],
    [{ header: { numberSteps: 500 } }, 'wrong-header', 'error'],
    [{ header: { numberSteps: 0 } }, 'wrong-header', 'error'],
    [{ header: { numberEpisodes: 9 } }, 'wrong-header', 'note'],
    [{ header: { meanReward: 77 } }, 'wrong-header', 'note'],
    [{ header: { apiVersion: 2 } }, 'wrong-header', 'error'],
    [{ tamper: (records) => records.toSpliced(10, 0, records[9]) }, 'repeated-dones', 'warning'],
    [{ tamper: (records) => records.toSpliced(0, 0, records[9]) }, 'stepless-episodes', 'note'],
  ])('%o is found and fixed without loss', (options, code, severity) => {
    const bytes = storeAsUnity(vector, play, options);
    expect(findingsOf(bytes)[code]).toMatchObject({ severity, fixable: true });
    expect(readDemo(repaired(bytes)).episodes).toEqual(play);
  });

  it('recognises 0.14.0 by its bytes, and says what is lost', () => {
    const { message } = findingsOf(storeAsUnity(vector, play, { release: '0.14.0' }))[
      'recorded-by-0-14-0'
    ];
    expect(message).toMatch(/agent_id 0 is not present.*final reward/);
  });

  it('splits episodes at a new id in later files too', () => {
    const tamper = (records) =>
      records.map((record, index) => ({ ...record, id: index > 4 ? 7 : 0 }));
    const bytes = storeAsUnity(vector, play, { tamper });
    expect(findingsOf(bytes)['missing-dones'].steps).toEqual([{ start: 4, end: 5 }]);
    expect(readDemo(bytes).episodes).toHaveLength(3);
  });

  it.each([{ observations: [[1, 2]] }, { action: [1, 1, 1] }])(
    'leaves out the few records with %o',
    (oddity) => {
      const tamper = (records) =>
        records.map((record, index) =>
          index === 0 || index === 4 ? { ...record, ...oddity } : record,
        );
      const bytes = storeAsUnity(vector, play, { tamper });
      expect(findingsOf(bytes)['shape-change']).toMatchObject({ severity: 'error', fixable: true });
      const kept = pairsOf(readDemo(repaired(bytes)).episodes);
      expect(pairsOf(play)).toEqual(expect.arrayContaining(kept));
      expect(kept.length).toBeGreaterThanOrEqual(pairsOf(play).length - 3);
    },
  );

  it('reports a file with no records, or no whole step', () => {
    expect(codesOf(storeAsUnity(vector, []))).toEqual(['no-records']);
    expect(
      codesOf(storeAsUnity(vector, play, { tamper: (records) => records.slice(0, 1) })),
    ).toEqual(['no-steps']);
  });
});

describe('image layout', () => {
  const camera = {
    ...imageSensor('CameraSensor', 1),
    shape: [4, 6, 3],
    layout: 'hwc',
    dimensionProperties: [2, 2, 1],
  };
  const spec = specOf({ continuous: 1 }, [camera]);
  const play = healthyPlay(spec, [3]);

  it.each([
    ['0.20', undefined, [3, 4, 6]],
    ['0.20', '0.30', [4, 6, 3]],
    ['1.1', undefined, [4, 6, 3]],
    ['1.1', '1.1', [3, 4, 6]],
  ])(
    'a channels-last file of %s, for target %s, becomes %j with the same pictures',
    (release, target, shape) => {
      const result = readDemo(repaired(storeAsUnity(spec, play, { release }), { target }));
      expect(result.spec.sensors[0].shape).toEqual(shape);
      expect(pairsOf(result.episodes)).toEqual(pairsOf(play));
    },
  );

  it('converts there and back, for floats too', () => {
    const floats = specOf({ continuous: 1 }, [{ ...camera, encoding: 'floats' }]);
    const { bytes } = demo(floats, [3]);
    const converted = repaired(bytes, { target: '1.1' });
    expect(readDemo(converted).spec.sensors[0]).toMatchObject({
      shape: [3, 4, 6],
      dimensionProperties: [1, 2, 2],
    });
    expect(repaired(converted, { target: '0.30' })).toEqual(bytes);
  });
});

describe('steps that the loader refuses', () => {
  it.each([
    ['non-finite-values', vector, { observations: [[1, NaN, 3]] }],
    ['non-finite-values', vector, { reward: Infinity }],
    ['corrupt-image', visual, { observations: [png(8, 8, 1).subarray(0, 50), [1, 2]] }],
  ])('%s costs that step and no other', (code, spec, fault) => {
    const { bytes, episodes } = demo(spec, [10], (_, index) => index === 4 && fault);
    expect(findingsOf(bytes)[code]).toMatchObject({
      severity: 'error',
      fixable: true,
      steps: [{ start: 4, end: 5 }],
    });
    const result = readDemo(repaired(bytes)).episodes;
    expect(pairsOf(result)).toEqual(pairsOf(episodes).toSpliced(4, 1));
    expect(result[0].end).toBe(End.CutOff);
    expect(result[0].frames.at(-1).missing & Missing.Observation).toBeTruthy();
    expect(codesOf(repaired(bytes))).not.toContain(code);
  });

  it('a NaN action ends its episode on the true observation', () => {
    const { bytes, episodes } = demo(
      vector,
      [10],
      acting((index) => (index === 4 ? [NaN, 0] : undefined)),
    );
    const [before, after] = readDemo(repaired(bytes)).episodes;
    expect(before.frames.at(-1)).toEqual({ ...episodes[0].frames[4], action: undefined });
    const [first, ...rest] = episodes[0].frames.slice(5);
    expect(after.frames).toEqual([{ ...first, reward: 0 }, ...rest]);
  });
});

describe('what only the owner can settle', () => {
  const cycling = (values) =>
    demo(
      discrete,
      [values.length],
      acting((index) => [values[index]]),
    ).bytes;

  it('stays an error through a repair', () => {
    const bytes = repaired(cycling([-1, 0, 1]));
    expect(findingsOf(bytes)['discrete-out-of-range']).toMatchObject({
      severity: 'error',
      fixable: false,
    });
    expect(actionsOf(bytes).flat()).toEqual([-1, 0, 1]);
  });

  it.each([
    [[-1, 0, 1], 'shift', [0, 1, 2], [3]],
    [[1, 2, 3], 'shift', [0, 1, 2], [3]],
    [[0, 2, 3], 'widen', [0, 2, 3], [4]],
    [[1, -1, 2], 'drop', [1, 2], [3]],
  ])('discrete %j with %s becomes %j in %j', (values, choice, expected, branches) => {
    const bytes = settle(cycling(values), 'discrete-out-of-range', choice);
    expect(actionsOf(bytes).flat()).toEqual(expected);
    expect(readDemo(bytes).spec.actions.branches).toEqual(branches);
    expect(codesOf(bytes)).not.toContain('discrete-out-of-range');
  });

  it('keeps fractions in discrete actions, and offers no renumbering for them', () => {
    const bytes = repaired(cycling([1, 0.5, 2]));
    expect(actionsOf(bytes).flat()).toEqual([1, 0.5, 2]);
    expect(findingsOf(bytes)['discrete-out-of-range'].choices.map(({ id }) => id)).toEqual([
      'drop',
    ]);
  });

  it.each([
    ['widen', 2],
    ['drop', 1],
  ])('an action longer than its spec, with %s, has %i values', (choice, length) => {
    const long = storeAsUnity(
      { ...vector, actions: { continuous: 1, branches: [] } },
      healthyPlay(vector, [5]),
    );
    expect(findingsOf(long)['action-length']).toMatchObject({ severity: 'error', fixable: false });
    const result = settle(long, 'action-length', choice);
    expect(readDemo(result).spec.actions.continuous).toBe(length);
    expect(actionsOf(result)).toEqual(actionsOf(long).map((action) => action.slice(0, length)));
  });
});

describe('what trains badly without an error', () => {
  const [original] = healthyPlay(vector, [6]);
  const within = (start, end) => (index) => index >= start && index < end;
  const picture = (applies, shade) => (frame, index) =>
    applies(index) && { observations: [png(8, 8, shade), frame.observations[1]] };

  it.each([
    [
      'zero-actions',
      demo(
        vector,
        [9],
        acting(() => [0, 0]),
      ),
      0,
    ],
    [
      'idle-stretches',
      demo(
        vector,
        [400],
        acting((index) => (within(50, 250)(index) ? [0, 0] : undefined)),
      ),
      200,
    ],
    [
      'continuous-out-of-range',
      demo(
        vector,
        [9],
        acting((index) => (index === 3 ? [-53, 0] : undefined)),
      ),
      8,
    ],
    ['masked-actions', demo(discrete, [9], (_, index) => index === 3 && { mask: [0, 1, 1] }), 8],
    ['one-step-episodes', demo(vector, [9, 1, 1]), 9],
    ['duplicate-episodes', demo(vector, [6, 9, 6], (_, index) => original.frames[index - 17]), 15],
    [
      'outlier-returns',
      demo(vector, new Array(10).fill(5), (_, index) => index === 11 && { reward: -40 }),
      45,
    ],
    ['black-camera', demo(visual, [100], picture(within(20, 80), 0)), 40],
    ['frozen-camera', demo(visual, [100], picture(within(20, 81), 250)), 40],
  ])('%s is kept unless the owner drops it', (code, { bytes }, stepsLeft) => {
    expect(findingsOf(bytes)[code].fixable).toBe(false);
    expect(repaired(bytes)).toEqual(bytes);
    expect(actionsOf(settle(bytes, code, 'drop'))).toHaveLength(stepsLeft);
  });

  it('clips continuous actions on request', () => {
    const { bytes } = demo(
      vector,
      [1],
      acting(() => [-53, 0.5]),
    );
    expect(actionsOf(settle(bytes, 'continuous-out-of-range', 'clip'))).toEqual([[-1, 0.5]]);
  });

  it('drops an unfinished episode on request', () => {
    const [whole, open] = healthyPlay(vector, [5, 6]);
    const bytes = storeAsUnity(vector, [whole, { ...open, end: End.CutOff }]);
    expect(readDemo(settle(bytes, 'unfinished-episodes', 'drop')).episodes).toEqual([whole]);
  });

  it('names dead channels, and warns only if the agent is blind', () => {
    const partly = demo(vector, [40], ({ observations: [[a, , c]] }) => ({
      observations: [[a, 7, c]],
    }));
    expect(findingsOf(partly.bytes)['dead-channels']).toMatchObject({
      severity: 'note',
      message: expect.stringContaining('channel 1 of'),
    });
    const wholly = demo(vector, [40], () => ({ observations: [[0, 0, 0]] }));
    expect(findingsOf(wholly.bytes)['dead-channels'].severity).toBe('warning');
    const waiting = demo(vector, [40], () => ({ observations: [[0, 0, 0]], action: [0, 0] }));
    expect(findingsOf(waiting.bytes)).not.toHaveProperty('dead-channels');
  });

  it.each([
    ['black-camera', 0],
    ['frozen-camera', 90],
  ])('finds a %s that lasts a whole short file', (code, shade) => {
    expect(
      findingsOf(
        demo(
          visual,
          [8],
          picture(() => true, shade),
        ).bytes,
      )[code].severity,
    ).toBe('warning');
  });
});
