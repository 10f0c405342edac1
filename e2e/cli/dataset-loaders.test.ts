// The real libraries judge the exports, and write the data that is imported.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { End } from '../../src-main/demo/model.ts';
import { demosOf, inTeams, PLAYS, valuesOf, type Play } from '../../src-main/testing/datasets.ts';
import { readDemo, toRecording, writeDemo } from '../../src-main/testing/episodes.ts';
import { temporaryFolder } from '../../src-main/testing/folders.ts';
import { retake } from '../support/cli.ts';
import { IMITATION_ENV, MINARI_ENV, python, RLLIB_ENV } from '../support/outside.ts';

type Judged = Record<
  string,
  { episodes: unknown[]; shapes?: number[][]; infos?: object; returns?: object }
>;

/** In the form of e2e/python/episodes.py. */
function episodesOf({ spec, episodes }: Play) {
  return episodes.map(({ frames, end }) => ({
    observations: frames.map(({ observations }) => valuesOf(spec, observations).flat()),
    actions: frames.slice(0, -1).map(({ action }) => action),
    rewards: frames.slice(1).map(({ reward }) => reward),
    terminatedAt: end === End.Terminated ? [frames.length - 2] : [],
    truncatedAt: end === End.Terminated ? [] : [frames.length - 2],
  }));
}

function expectSameValues(judged: Judged, adjust = {}) {
  expect(Object.keys(judged).sort()).toEqual(Object.keys(PLAYS).sort());
  for (const [name, play] of Object.entries(PLAYS)) {
    expect(judged[name]!.episodes, name).toEqual(
      episodesOf(play).map((episode) => ({ ...episode, ...adjust })),
    );
  }
}

/** Exports every kind of play and, to learn from, the sandbox's expert as Unity records it. */
async function exported(format: string, { withExpert = false } = {}) {
  const { spec, episodes } = PLAYS.Image;
  const cwd = temporaryFolder({
    ...demosOf(PLAYS),
    'demos/Image.demo': writeDemo(inTeams(toRecording(spec, episodes))),
  });
  if (withExpert) {
    await retake(['sandbox', 'ball', '--expert-demo', 'demos/ball.demo', '--records', 2000], {
      cwd,
    });
  }
  const result = await retake(['export', 'demos', '--out', 'out', '--format', format], { cwd });
  expect(result).toMatchObject({ code: 0, stderr: '' });
  return { cwd, out: join(cwd, 'out') };
}

describe.runIf(MINARI_ENV)('with Minari, NumPy and pandas', () => {
  const options = { environment: MINARI_ENV };

  test('Minari lists and loads the exports, within their spaces and with the same values', async () => {
    const judged = await python<Judged>(
      'open_minari.py',
      [(await exported('minari')).out],
      options,
    );
    expectSameValues(judged);
    for (const [name, { spec }] of Object.entries(PLAYS)) {
      expect(judged[name]!.shapes).toEqual(spec.sensors.map(({ shape }) => shape));
    }
    expect(judged.Image!.infos).toMatchObject({ agent_id: [1, 1, 1, 1], group_id: [7, 7, 7, 7] });
    const [allowed, masked] = [
      [0, 0, 0, 0, 0],
      [1, 0, 0, 0, 0],
    ];
    expect(judged.Hybrid!.infos).toMatchObject({
      forbidden_actions: [allowed, masked, allowed, masked],
    });
  });

  test.each(['npz', 'csv'])('the %s export has the same values', async (format) => {
    expectSameValues(
      await python<Judged>('open_tables.py', [(await exported(format)).out], options),
    );
  });

  test('what they save is imported with the same values', async () => {
    const cwd = temporaryFolder();
    const saved = await python<Record<string, unknown>>('write_foreign_data.py', [cwd], options);
    for (const [name, expected] of Object.entries({
      'hdf5-v0': saved.whole,
      'arrow-v0': saved.whole,
      'steps.npz': saved.whole,
      'steps.csv': saved.withoutPictures,
      'steps.jsonl': saved.withoutPictures,
    })) {
      const result = await retake(['import', name, '--out', `${name}.demo`], { cwd });
      expect(result, name).toMatchObject({ code: 0, stderr: '' });
      const play = readDemo(readFileSync(join(cwd, `${name}.demo`)));
      expect(play.spec.actions, name).toEqual({ continuous: 1, branches: [3] });
      expect(episodesOf(play), name).toEqual(expected);
    }
  });
});

test.runIf(IMITATION_ENV)(
  'imitation loads the same values, and its GAIL runs on them',
  async () => {
    const { cwd, out } = await exported('imitation', { withExpert: true });
    const { datasets, discriminatorAccuracy } = await python<{
      datasets: Judged;
      discriminatorAccuracy: number;
    }>('open_imitation.py', [out, 'Ball'], { environment: IMITATION_ENV, cwd });
    expectSameValues(datasets, { truncatedAt: [] });
    expect(datasets.Image!.shapes).toEqual([PLAYS.Image.spec.sensors[0]!.shape]);
    expect(discriminatorAccuracy).toBeGreaterThan(0.6);
  },
);

test.runIf(RLLIB_ENV)(
  "Ray loads the same values, and RLlib's BC learns from them",
  { timeout: 900_000 },
  async () => {
    const { cwd, out } = await exported('rllib', { withExpert: true });
    const { datasets, errorBefore, errorAfter } = await python<{
      datasets: Judged;
      errorBefore: number;
      errorAfter: number;
    }>('open_rllib.py', [out, 'Ball'], {
      environment: RLLIB_ENV,
      cwd,
      isIsolated: true,
      env: { HOME: cwd, RAY_TMPDIR: cwd, RAY_USAGE_STATS_ENABLED: '0', OMP_NUM_THREADS: '1' },
    });
    expectSameValues(datasets);
    const returns = episodesOf(PLAYS.Image).map(({ rewards }, index) => [
      `Image/${index + 1}`,
      expect.closeTo(rewards.reduce((sum, reward) => sum + reward)),
    ]);
    expect(datasets.Image!.returns).toEqual(Object.fromEntries(returns));
    expect(errorAfter).toBeLessThan(errorBefore / 2);
  },
);
