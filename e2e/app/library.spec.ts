import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { healthyPlay, pairsOf, readDemo, specOf } from '../../src-main/testing/episodes.ts';
import { storeAsUnity } from '../../src-main/testing/unity-files.ts';
import { expect, sample, test, violationsIn } from '../support/app.ts';
import { runBatch } from './pages/batch.ts';
import { RecordPage } from './pages/record.ts';
import { ReplayPage } from './pages/replay.ts';

const play = healthyPlay(specOf(), [6, 8]);
const late = storeAsUnity(specOf(), play);

function mixedFolder(home: string) {
  const folder = join(home, 'demos');
  mkdirSync(folder);
  const files = {
    'late.demo': late,
    'cut.demo': late.subarray(0, -120),
    'empty.demo': '',
    'pointer.demo': 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n',
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

test('a folder is listed with its health, and repaired past its bad files', async ({
  launch,
  home,
}) => {
  const { page } = await launch(mixedFolder(home));
  await page.getByLabel('Filter').fill(join(home, 'demos'));
  const row = (name: string) => page.getByRole('row').filter({ hasText: name });
  await expect(row('late.demo')).toContainText('Repairable');
  await expect(row('empty.demo')).toContainText('Unusable');
  await row('pointer.demo').getByRole('button').click();
  await expect(page.getByRole('alert')).toContainText('git lfs pull');
  await page.getByRole('button', { name: 'Back to the library' }).click();

  const out = join(home, 'out');
  await runBatch(page, 'Repair all', out);
  await expect(page.getByText('2 of 4 demos written')).toBeVisible();
  expect(await violationsIn(page)).toEqual([]);
  expect(readdirSync(out).filter((name) => name.endsWith('.demo'))).toEqual([
    'cut.demo',
    'late.demo',
  ]);
  expect(pairsOf(readDemo(readFileSync(join(out, 'late.demo'))).episodes)).toEqual(pairsOf(play));
});

test('an export says that a demo has a warning, and lists it first', async ({ launch, home }) => {
  const folder = join(home, 'demos');
  mkdirSync(folder);
  for (const name of ['Ball expert', 'Ball, no heuristic'])
    copyFileSync(sample(name), join(folder, `${name}.demo`));
  const { page } = await launch(folder);
  await page.getByLabel('Filter').fill(folder);
  await expect(page.getByRole('row')).toHaveCount(3);
  await runBatch(page, 'Export all', join(home, 'out'));
  await expect(page.getByRole('status')).toContainText('written. 1 with a warning');
  await expect(page.locator('summary').first()).toContainText('no heuristic');
});

test("someone else's file in the output's place is named and left alone", async ({
  launch,
  home,
}) => {
  const { page } = await launch(join(mixedFolder(home), 'late.demo'));
  mkdirSync(join(home, 'out'));
  writeFileSync(join(home, 'out', 'late.demo'), 'mine');
  await runBatch(page, 'Repair', join(home, 'out'));
  await expect(page.getByText('0 of 1 demo written')).toBeVisible();
  await expect(
    page.getByRole('article').filter({ hasText: join(home, 'out', 'late.demo') }),
  ).toBeVisible();
  expect(readFileSync(join(home, 'out', 'late.demo'), 'utf8')).toBe('mine');
});

test('a dropped file opens on its replay', async ({ launch, home }) => {
  const path = join(mixedFolder(home), 'late.demo');
  const { page } = await launch();
  await expect(page.getByRole('heading', { name: 'Library' })).toBeVisible();
  // Only the browser itself can start a drag that carries a real path.
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, x: 500, y: 400, data });
  await expect(page.getByText('Walker · 2 episodes · 14 steps')).toBeVisible();
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`every screen passes axe at 1024 px, ${colorScheme} @browser`, async ({ launch }) => {
    const { page } = await launch(sample('Tag expert'));
    await page.setViewportSize({ width: 1024, height: 700 });
    await page.emulateMedia({ colorScheme });
    const audit = async () => {
      expect(await violationsIn(page)).toEqual([]);
      expect(
        await page.getByRole('main').evaluate((main) => main.scrollWidth - main.clientWidth),
      ).toBe(0);
    };
    const visit = async (button: string | RegExp, shows: string | RegExp) => {
      await page.getByRole('button', { name: button }).click();
      await expect(page.getByText(shows).first()).toBeVisible();
      await audit();
    };
    for (const name of ['Findings', 'Values', 'Scene', 'Edit', 'Model']) {
      await new ReplayPage(page).tab(name);
      await audit();
    }
    await visit('Overview', 'State coverage');
    await visit(/^Library/, 'Repairable');
    await visit('Export all', 'Output folder');
    const record = await RecordPage.open(page);
    await audit();
    await record.start();
    await record.isIn('Recording');
    await audit();
  });
}
