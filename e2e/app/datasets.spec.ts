import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { healthyPlay, pairsOf, readDemo, specOf } from '../../src-main/testing/episodes.ts';
import { storeAsUnity } from '../../src-main/testing/unity-files.ts';
import { expect, sample, test, violationsIn } from '../support/app.ts';
import { retake } from '../support/cli.ts';
import { EditTab } from './pages/edit.ts';
import { ImportPage } from './pages/import.ts';

const play = healthyPlay(specOf(), [6, 2, 8]);
const LOG = 'x;y;<b>gear</b>;score;fell;weather\n1;2,5;1;0,5;0;dry\n3;4;0;1;1;wet\n';

function saved(path: string, content: string | Uint8Array) {
  writeFileSync(path, content);
  return path;
}

async function audit(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    expect(await violationsIn(page)).toEqual([]);
  }
}

async function chooseFormat(page: Page, label: string, folder: string) {
  await page.getByRole('button', { name: 'Export for training' }).click();
  await page.getByLabel('Format').selectOption({ label });
  await page.getByLabel('Output folder').fill(folder);
}

test('a log with names of its own is imported once its columns are named', async ({
  launch,
  home,
}) => {
  const { page } = await launch();
  const form = await ImportPage.open(page);
  await audit(page);
  await form.run({ Data: saved(join(home, 'drive.csv'), LOG) });
  await expect(page.getByRole('alert')).toContainText('Its columns are "x", "y", "<b>gear</b>"');
  await audit(page);

  await form.run({
    Observation: 'x, y',
    'Discrete action': '*gear*',
    Reward: 'score',
    Terminated: 'fell',
  });
  await expect(page.getByRole('alert')).toContainText('In line 2, "score" is "0,5"');
  await page.getByLabel('Decimal comma').check();
  await form.run({ 'Behaviour name': 'Car', 'Discrete branches': '3' });
  await expect(page.getByText('2 steps in 1 episode, now in your library')).toBeVisible();
  await expect(page.getByText('Not used: "weather".')).toBeVisible();
  await audit(page);

  const { spec, episodes } = readDemo(readFileSync(join(home, 'imports', 'drive.demo')));
  expect(spec).toMatchObject({ name: 'Car', actions: { continuous: 0, branches: [3] } });
  expect(pairsOf(episodes)).toEqual([
    { observations: [[1, 2.5]], action: [1] },
    { observations: [[3, 4]], action: [0] },
  ]);
  await page.getByRole('button', { name: 'Replay' }).click();
  await expect(page.getByText('Car · 1 episode · 2 steps')).toBeVisible();
});

test('a dataset holds the saved edits, and comes back by import', async ({ launch, home }) => {
  const { page } = await launch(saved(join(home, 'walk.demo'), storeAsUnity(specOf(), play)));
  const edit = await EditTab.open(page);
  await edit.panel.getByLabel('Keep episode 2').uncheck();
  await expect(edit.written('Steps')).toHaveText('14');
  await chooseFormat(page, 'Minari', join(home, 'out'));
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  const card = page.getByRole('region', { name: 'Dataset Walker' });
  await expect(card).toContainText('14 steps in 2 episodes');
  await expect(card).toContainText('minari.MinariDataset(');
  await audit(page);

  await page.getByRole('button', { name: 'Back to the library' }).click();
  await (await ImportPage.open(page)).run({ Data: join(home, 'out', 'Walker-v0') });
  await expect(page.getByText('14 steps in 2 episodes, now in your library')).toBeVisible();
  const { episodes } = readDemo(readFileSync(join(home, 'imports', 'Walker-v0.demo')));
  expect(pairsOf(episodes)).toEqual(pairsOf([play[0]!, play[2]!]));
});

test('a dry run says what a format leaves out, and writes nothing', async ({ launch, home }) => {
  const { page } = await launch(sample('Tag expert'));
  await chooseFormat(page, 'imitation', join(home, 'out'));
  await page.getByRole('button', { name: 'Dry run' }).click();
  await expect(page.getByRole('region', { name: /^Dataset/ })).toContainText('no place for them');
  await audit(page);
  expect(existsSync(join(home, 'out'))).toBe(false);
});

test('a browser sends a copy of a file or a Minari folder @browser', async ({ launch, home }) => {
  const path = saved(join(home, 'walk.demo'), storeAsUnity(specOf(), play));
  const { page } = await launch();
  const form = await ImportPage.open(page);
  for (const [format, button, name] of [
    ['npz', 'Choose a file', 'Walker.npz'],
    ['minari', 'Choose a Minari folder', 'Walker-v0'],
  ] as const) {
    await retake(['export', path, '--out', join(home, format), '--format', format]);
    await form.choose(button, join(home, format, name));
    await expect(form.field('Data')).toHaveValue(new RegExp(`${name}$`));
    await form.run();
    const made = join(home, 'imports', name.replace(/(\.npz)?$/, '.demo'));
    await expect(page.getByText(made)).toBeVisible();
    expect(pairsOf(readDemo(readFileSync(made)).episodes)).toEqual(pairsOf(play));
  }
});
