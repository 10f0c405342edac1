import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pairsOf, readDemo } from '../../src-main/testing/episodes.ts';
import { expect, sample, test, violationsIn } from '../support/app.ts';
import { runBatch } from './pages/batch.ts';
import { RecordPage, savedEpisodes } from './pages/record.ts';
import { ReplayPage } from './pages/replay.ts';

test('a person takes over from a model and hands back, and only their steps are exported', async ({
  launch,
  home,
}) => {
  const { page } = await launch();
  const record = await RecordPage.open(page);
  await page.getByLabel('A model plays my agent').check();
  await page.getByLabel('Count down before starting').uncheck();
  await record.start();
  for (const key of ['ArrowLeft', 'ArrowUp']) {
    await expect(page.getByText('Model drives')).toBeVisible();
    await page.keyboard.down(key);
    await expect(page.getByText('You drive')).toBeVisible();
    await page.keyboard.up(key);
  }
  await expect(page.getByText('Model drives')).toBeVisible();
  await record.finish();

  const steps = savedEpisodes(home).flatMap(({ frames }) => frames.slice(0, -1));
  const drivers = steps.map(({ byModel, action }) => (byModel ? 'model' : action!.join()));
  expect(drivers.filter((driver, index) => driver !== drivers[index - 1])).toEqual([
    'model',
    '1,0',
    'model',
    '0,1',
    'model',
  ]);

  await page.getByRole('button', { name: 'Replay' }).click();
  await expect(page.getByRole('img', { name: 'Chart of who drove' })).toBeVisible();
  await runBatch(page, 'Export for training', join(home, 'out'));
  await expect(page.getByText('1 of 1 demo written')).toBeVisible();
  const { episodes } = readDemo(readFileSync(join(home, 'out', 'demos', 'Ball.demo')));
  expect(pairsOf(episodes)).toEqual(
    steps
      .filter(({ byModel }) => !byModel)
      .map(({ observations, action }) => ({ observations, action })),
  );
  for (const { frames } of episodes)
    expect(new Set(frames.slice(0, -1).map(({ action }) => action!.join())).size).toBe(1);
});

test("a model's actions are laid over a demo's, with the peaks one click away", async ({
  launch,
}) => {
  const { page } = await launch(sample('Ball expert'));
  const replay = new ReplayPage(page);
  const tab = await replay.tab('Model');
  await tab.getByRole('button', { name: 'Compare' }).click();
  await expect(tab.getByRole('status')).toContainText(/9\d\.\d% agreement/);
  await expect(page.getByRole('img', { name: 'Chart of disagreement' })).toBeVisible();
  expect(await violationsIn(page)).toEqual([]);

  const peak = tab.getByRole('list').getByRole('button').first();
  await peak.click();
  await replay.showsStep(Number((await peak.textContent())!.replace(/\D/g, '')));
  await expect(page.getByRole('group', { name: 'Action' })).toContainText('Model');
});

test('a model of another game, or no model, is refused with the difference', async ({ launch }) => {
  const { page } = await launch(sample('Maze expert'));
  const tab = await new ReplayPage(page).tab('Model');
  await tab.getByRole('button', { name: 'Compare' }).click();
  await expect(tab.getByRole('alert')).toContainText(/does not fit "Maze.*observations 8 against/);
  await tab.getByLabel('Trained model').fill(sample('Maze expert'));
  await tab.getByRole('button', { name: 'Compare' }).click();
  await expect(tab.getByRole('alert')).toContainText('cannot be read as an ONNX model');
});
