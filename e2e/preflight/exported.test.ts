import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportAll } from '../../src-main/library/export-all.ts';
import { inlineRunner } from '../../src-main/library/runner.ts';
import { findSources } from '../../src-main/library/sources.ts';
import { imageSensor, vectorSensor } from '../../src-main/sandbox/game.ts';
import { healthyPlay, specOf } from '../../src-main/testing/episodes.ts';
import { temporaryFolder } from '../../src-main/testing/folders.ts';
import { surroundingsIn } from '../../src-main/testing/surroundings.ts';
import { storeAsUnity } from '../../src-main/testing/unity-files.ts';
import { preflight } from '../../src-main/training/preflight/preflight.ts';
import { METHODS, TRAINERS } from '../../src-main/training/trainers.ts';
import { TRAINER_ENV } from '../support/outside.ts';
import { gameOf, judge } from './verdicts.ts';

const SPECS = {
  vector: specOf(),
  'small image': specOf({ branches: [3] }, [imageSensor('Eye', 10)]),
  hybrid: specOf({ continuous: 1, branches: [2] }, [imageSensor('Eye', 20), vectorSensor(2)]),
};
const NETWORK = 'network_settings: {vis_encode_type: match3';
const BASES = {
  none: undefined,
  plain: `behaviors:\n  Walker:\n    trainer_type: TRAINER\n    ${NETWORK}}\n`,
  defaults: `default_settings:\n  trainer_type: TRAINER\n  ${NETWORK}}\n`,
  'long memory': `behaviors:
  Walker:
    trainer_type: TRAINER
    time_horizon: 160
    ${NETWORK}, memory: {sequence_length: 160}}
    hyperparameters: {batch_size: 160}
`,
  'own imitation': `behaviors:
  Walker:
    trainer_type: TRAINER
    ${NETWORK}}
    behavioral_cloning: {demo_path: gone.demo, batch_size: 64}
    reward_signals:
      gail: {demo_path: gone.demo, ${NETWORK}}}
`,
};

/** An export for every trainer, method and base. Their folder has a name that ASCII lacks. */
async function exportsOf(spec) {
  const demo = storeAsUnity(spec, healthyPlay(spec, [400, 400, 400]));
  const bases = TRAINERS.flatMap((trainer) =>
    Object.entries(BASES).map(([kind, text]) => ({ trainer, kind, text })),
  );
  const files = bases.map(({ trainer, text = '' }, index) => [
    index,
    text.replace('TRAINER', trainer),
  ]);
  const folder = temporaryFolder({ 'a.demo': demo, ...Object.fromEntries(files) });
  const sources = await findSources([join(folder, 'a.demo')]);
  const configs: { name: string; config: string }[] = [];
  for (const [index, { trainer, kind, text }] of bases.entries()) {
    for (const method of METHODS) {
      const name = `${trainer}, ${method}, base ${kind}`;
      const out = join(folder, 'Übung 🎮', name);
      const base = text && join(folder, String(index));
      await exportAll(sources, { out, trainer, method, base }, { runner: inlineRunner });
      configs.push({ name, config: join(out, 'config.yaml') });
    }
  }
  return configs;
}

test.each(Object.entries(SPECS))('every export of a %s demo passes preflight', async (_, spec) => {
  const elsewhere = surroundingsIn(temporaryFolder(), { environment: [spec] });
  const complaints = [];
  for (const { name, config } of await exportsOf(spec)) {
    expect(readFileSync(config, 'utf8')).toMatch(/^[\n -~]+$/);
    const { findings } = await preflight(config, elsewhere);
    const grave = findings.filter(({ severity }) => severity !== 'note');
    complaints.push(...grave.map(({ message }) => `${name}: ${message}`));
  }
  expect(complaints).toEqual([]);
});

test.skipIf(!TRAINER_ENV)('ML-Agents starts on every export, from another folder', async () => {
  const configs = await exportsOf(SPECS.hybrid);
  const games = configs.map(({ config }) => ({ config, game: gameOf(SPECS.hybrid, 2) }));
  const runs = await judge('judge_mlagents.py', games, temporaryFolder());
  expect(runs).toHaveLength(45);
  expect(
    runs.flatMap(({ error }, index) => (error ? `${configs[index].name}: ${error}` : [])),
  ).toEqual([]);
});
