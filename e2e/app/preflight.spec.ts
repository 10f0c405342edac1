import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { vectorSensor } from '../../src-main/sandbox/game.ts';
import { healthyPlay, specOf } from '../../src-main/testing/episodes.ts';
import { ISAAC_FILES } from '../../src-main/testing/rl-games-configs.ts';
import { storeAsUnity } from '../../src-main/testing/unity-files.ts';
import { expect, test } from '../support/app.ts';
import { freePort, ROOT, startRetake } from '../support/cli.ts';
import { PreflightPage } from './pages/preflight.ts';

const CONFIG = `# <b>Mine</b>
behaviors:
  Walker:
    trainer_type: ppo
    hyperparameters:
      batch_size: 32 # small on purpose
      learnig_rate: 0.001
    network_settings:
      memory:
        sequence_length: 64
      behavioral_cloning:
        demo_path: walk.demo
`;

function save(home: string, name: string, content: string | Uint8Array) {
  const path = join(home, 'project', name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

const demoOf = (spec = specOf()) => storeAsUnity(spec, healthyPlay(spec, [40, 40]));

async function expectAccessible(page: Page, name: string) {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);
    await page.screenshot({ path: test.info().outputPath(`${name}-${colorScheme}.png`) });
  }
}

test('takes a path as people paste or type it', async ({ launch, home }) => {
  const config = save(home, 'walk.yaml', CONFIG);
  const preflight = await PreflightPage.open((await launch()).page);
  for (const typed of [`"${config}" `, `~/${relative(homedir(), config)}`]) {
    await preflight.check({ Config: typed });
    await expect(preflight.results).toContainText('The trainer would stop.');
    expect(resolve(await preflight.field('Config').inputValue())).toBe(config);
  }
});

test('shows each problem on its line, and saves a fixed copy', async ({ launch, home }) => {
  const config = save(home, 'walk.yaml', CONFIG);
  save(home, 'walk.demo', demoOf());
  const { page } = await launch();
  const preflight = await PreflightPage.open(page);
  await expectAccessible(page, 'empty');
  await preflight.check({ Config: config });
  await expect(preflight.results).toContainText('walk.yaml: 2 errors, 1 warning');
  await expect(preflight.card('Unknown key')).toContainText(
    /Line 7.*Rename learnig_rate to learning_rate/s,
  );
  await expect(preflight.card('Sequence is longer')).toContainText(/\(64\).*\(32\)/);
  await expectAccessible(page, 'findings');

  await preflight.field('Save a fixed copy as').fill(config);
  await preflight.button('Fix 3 findings').click();
  await expect(preflight.results).toContainText('is a source of this run');
  const copy = join(dirname(config), 'better.yaml');
  await preflight.field('Save a fixed copy as').fill(copy);
  await preflight.button('Fix 3 findings').click();
  // Only with cloning in its right place is the demo read at all.
  await expect(preflight.card('Actions are one step late')).toBeVisible();
  await expect(preflight.results).toContainText('It would run');
  await expect(preflight.field('Config')).toHaveValue(copy);
  expect(readFileSync(copy, 'utf8')).toContain('32 # small on purpose\n      learning_rate:');
  expect(readFileSync(config, 'utf8')).toBe(CONFIG);
  await expectAccessible(page, 'fixed');
});

test('follows an override from an Isaac task to its train file', async ({ launch, home }) => {
  for (const [name, text] of Object.entries(ISAAC_FILES)) save(home, name, text);
  const preflight = await PreflightPage.open((await launch()).page);
  await preflight.check({ Config: join(home, 'project', 'task', 'Pole.yaml') });
  await expect(preflight.results).toContainText('Nothing stands in the way');
  await preflight.page.getByText('How you start the trainer').click();
  await preflight.check({ Overrides: 'num_envs=256' });
  await expect(preflight.card('Batch does not divide')).toContainText(/PolePPO.yaml, line.*4096/s);
});

test('sets a demo beside another, and adopts the remap', async ({ launch, home }) => {
  const [speed, rays] = [vectorSensor(3, 'Speed'), vectorSensor(5, 'Range')];
  const old = save(home, 'old.demo', demoOf(specOf({ continuous: 2 }, [speed, rays])));
  const now = save(home, 'now.demo', demoOf(specOf({ continuous: 2, branches: [3] }, [rays])));
  const { page } = await launch();
  const preflight = await PreflightPage.open(page);
  await preflight.compareWith('Another demo');
  await preflight.check({ Demos: old, 'Other demo': now });
  const card = preflight.card('old beside the game');
  await expect(card.getByRole('row', { name: 'Sensor 0' })).toHaveText(
    /3 Speed\s*5 Range\s*Differs/,
  );
  await expect(card).toContainText('Needs padding');
  await expectAccessible(page, 'match');

  await preflight.button('Add this remap to the edits').click();
  await expect(card).toContainText('Fits after its edits');
  await preflight.button('Export').click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Export');
});

test('reads a running game, after a wait that was called off', async ({ launch }) => {
  const [port, samples] = [await freePort(), join(ROOT, 'assets', 'samples')];
  const { page } = await launch(samples);
  await expect(page.getByRole('button', { name: 'Maze expert.demo' }).first()).toBeVisible();
  const preflight = await PreflightPage.open(page);
  await preflight.compareWith('The game, running in Unity');
  await preflight.check({ Demos: samples, Port: String(port) });
  await expect(page.getByRole('heading', { name: 'Press Play in Unity' })).toBeVisible();
  await preflight.button('Cancel').click();
  await preflight.check();
  expect((await startRetake(['sandbox', 'maze', '--port', port]).finished).code).toBe(0);
  await expect(preflight.card('Maze expert')).toContainText('Fits');
  await expect(preflight.card('Tag expert')).toContainText('Differs');
  await expectAccessible(page, 'live');
});
