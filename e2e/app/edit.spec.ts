import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { vectorSensor } from '../../src-main/sandbox/game.ts';
import { healthyPlay, pairsOf, readDemo, specOf } from '../../src-main/testing/episodes.ts';
import { storeAsUnity } from '../../src-main/testing/unity-files.ts';
import { expect, test, violationsIn, type RunningApp } from '../support/app.ts';
import { decisionsOf, loadOfficially } from '../support/loader.ts';
import { TRAINER_ENV } from '../support/outside.ts';
import { EditTab } from './pages/edit.ts';

const spec = specOf();
/** On the timeline: 0-6, 7-9, 10-18 and 19-23. */
const LENGTHS = [6, 2, 8, 4];

function record(home: string, name: string, lengths = LENGTHS, own = spec) {
  const path = join(home, 'demos', name);
  mkdirSync(join(home, 'demos'), { recursive: true });
  writeFileSync(path, storeAsUnity(own, healthyPlay(own, lengths)));
  return path;
}

test('edits survive a crash, and the export holds them', async ({ launch, home }) => {
  const path = record(home, 'walk.demo');
  const recorded = readFileSync(path);
  const first = await launch(path);
  let edit = await EditTab.open(first.page);
  await edit.panel.getByLabel('Keep episode 2').uncheck();
  await edit.advance(2);
  await edit.button('Mark a stretch').click();
  await edit.advance(1);
  await edit.button('Cut it').click();
  await edit.add('Rescale rewards', { 'Multiply by': 2 });
  await edit.add('Drop or reorder channels', { 'Channels to keep, in order': '2,0' });
  await edit.add('Rename the behaviour', { Name: '<b>Runner</b>' });
  await expect(edit.written('Behaviour')).toHaveText('<b>Runner</b>');
  await first.kill();

  const { page } = await launch(path);
  edit = await EditTab.open(page);
  await expect(edit.entries).toHaveCount(5);
  await edit.button('Undo').click();
  await expect(edit.entries).toHaveText([/episode 2/, /steps 2 to 3/, /by 2/, /channels 2, 0/]);
  await expect(edit.written('Steps')).toHaveText('16');
  await expect(edit.written('Observations')).toHaveText('2');
  await expect(edit.panel.getByLabel('Keep episode 2')).not.toBeChecked();
  await edit.exportTo(join(home, 'out'));
  await expect(page.getByText('16 of 20 steps stay')).toBeVisible();

  const expected = pairsOf(healthyPlay(spec, LENGTHS))
    .filter((_, step) => ![2, 3, 6, 7].includes(step))
    .map(({ observations: [seen], action }) => ({ observations: [[seen![2], seen![0]]], action }));
  const exported = join(home, 'out', 'demos');
  expect(pairsOf(readDemo(readFileSync(join(exported, 'walk.demo'))).episodes)).toEqual(expected);
  expect(readFileSync(path)).toEqual(recorded);

  test.skip(!TRAINER_ENV, 'The rest needs the official loader.');
  const rows = decisionsOf((await loadOfficially(exported))[0]!);
  expect(rows).toMatchObject(
    expected.map((pair) => ({ ...pair, action: pair.action!.map((value) => 3 * value) })),
  );
  expect(rows.slice(0, 4).map(({ reward, done }) => [reward, done])).toEqual([
    [0.5, false],
    [0.5, true],
    [0.5, false],
    [2, true],
  ]);
});

test('undo and redo take back any change, and an edit that does not fit is refused', async ({
  launch,
  home,
}) => {
  const { page } = await launch(record(home, 'walk.demo'));
  const edit = await EditTab.open(page);
  await edit.add('Keep the best episodes', { 'How many': 2 });
  await edit.add('Trim every episode', { 'Steps off the start': 1 });
  await expect(edit.written('Steps')).toHaveText('12');
  await edit.button('Remove: Keep the 2 episodes with the highest return').click();
  await expect(edit.written('Steps')).toHaveText('16');
  await page.getByRole('tab', { name: 'Findings' }).click();
  await EditTab.open(page);
  await page.keyboard.press('Control+z');
  await expect(edit.written('Steps')).toHaveText('12');
  await page.keyboard.press('Control+Shift+z');
  await expect(edit.written('Steps')).toHaveText('16');

  await edit.add('Make a camera grey');
  await expect(edit.panel.getByRole('alert')).toContainText("is not an image's");
  await expect(edit.entries).toHaveCount(1);
  expect(await violationsIn(page, '[role=tabpanel]')).toEqual([]);
});

test('a changed source or a broken list stops the export until its owner decides', async ({
  launch,
  home,
}) => {
  const path = record(home, 'walk.demo');
  let app: RunningApp | undefined;
  const reopen = async () => {
    await app?.kill();
    app = await launch(path);
    return EditTab.open(app.page);
  };
  let edit = await reopen();
  await edit.button('Drop episode 1').click();
  await expect(edit.written('Steps')).toHaveText('14');

  record(home, 'walk.demo', [3, 9]);
  await edit.exportTo(join(home, 'out'));
  await expect(edit.page.getByText('before this one changed')).toBeVisible();
  edit = await reopen();
  await edit.button('Keep the edits').click();
  await expect(edit.written('Steps')).toHaveText('9');

  const [list] = readdirSync(join(home, 'edits'));
  writeFileSync(join(home, 'edits', list!), '{"version": 1, "operations": [');
  await edit.exportTo(join(home, 'out'));
  await expect(edit.page.getByText('0 of 1 demo written')).toBeVisible();
  edit = await reopen();
  await edit.button('Discard the edit list').click();
  await expect(edit.written('Steps')).toHaveText('12');
});

test('edits follow a demo that is moved', async ({ launch, home }) => {
  const [path, moved] = [record(home, 'walk.demo'), join(home, 'renamed.demo')];
  const app = await launch(path);
  const edit = await EditTab.open(app.page);
  await edit.button('Drop episode 1').click();
  await expect(edit.written('Steps')).toHaveText('14');
  await app.kill();
  renameSync(path, moved);
  await expect((await EditTab.open((await launch(moved)).page)).written('Steps')).toHaveText('14');
});

test('the library merges past a difference, pads only when told to, and splits', async ({
  launch,
  home,
}) => {
  record(home, 'new.demo', LENGTHS, specOf(undefined, [vectorSensor(5)]));
  record(home, 'old.demo', [3]);
  const { page } = await launch(join(home, 'demos'));
  await page.getByLabel('Filter').fill(join(home, 'demos'));
  await expect(page.getByRole('button', { name: 'old.demo' })).toBeVisible();
  await page.getByLabel('Select all').check();
  await page.getByRole('button', { name: 'Merge…' }).click();
  const dialog = page.getByRole('dialog');
  const merge = dialog.getByRole('button', { name: 'Remap and merge' });
  await expect(dialog.getByRole('article', { name: 'old.demo' })).toContainText(
    'observations 3 against 5',
  );
  await expect(merge).toBeDisabled();
  expect(await violationsIn(page, 'dialog')).toEqual([]);
  await dialog.getByLabel('Fill what was never recorded').check();
  await dialog.getByLabel('Merged file').fill(join(home, 'all.demo'));
  await merge.click();
  await expect(dialog).toContainText('Merged 23 steps in 5 episodes');
  await expect(dialog).toContainText('never recorded');
  const { episodes } = readDemo(readFileSync(join(home, 'all.demo')));
  expect(episodes.at(-1)!.frames[0]!.observations).toEqual([[1, 1.25, 1.5, 0, 0]]);

  await dialog.getByRole('button', { name: 'Open it' }).click();
  await (await EditTab.open(page)).button('Split into files…').click();
  await dialog.getByLabel('Output folder').fill(join(home, 'sets'));
  await dialog.getByRole('button', { name: 'Split', exact: true }).click();
  await expect(dialog).toContainText('2 files written');
  expect(await violationsIn(page, 'dialog')).toEqual([]);
  const sets = ['train', 'validation'].map((set) =>
    readDemo(readFileSync(join(home, 'sets', set, 'all.demo'))),
  );
  expect(sets.map((set) => set.episodes.length)).toEqual([4, 1]);
});
