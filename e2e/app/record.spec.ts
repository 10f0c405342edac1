import { End } from '../../src-main/demo/model.ts';
import type { PlainEpisode } from '../../src-main/testing/episodes.ts';
import { expect, test, violationsIn } from '../support/app.ts';
import { freePort, occupyPort, startRetake } from '../support/cli.ts';
import { RecordPage, savedEpisodes } from './pages/record.ts';

const DEGREE = Math.PI / 180;

/** The actions that are not rest, each run of one counted once. */
function presses(...episodes: PlainEpisode[]) {
  return episodes
    .flatMap(({ frames }) => frames.slice(0, -1).map(({ action }) => action!.join()))
    .filter((action, index, all) => action !== all[index - 1] && action !== '0,0');
}

/** Ball's first two values are the sines of half the plate's turns, which only the action drives. */
function turnAfter(sine: number, input: number) {
  let turn = 2 * Math.asin(sine);
  for (let step = 0; step < 5; step++)
    turn = Math.max(-20 * DEGREE, Math.min(20 * DEGREE, 0.99 * turn + input * DEGREE));
  return Math.sin(turn / 2);
}

test('each key is saved beside the observation whose reply carried it', async ({
  launch,
  home,
}) => {
  const { page } = await launch();
  const record = await RecordPage.open(page);
  await page.getByLabel('Count down before starting').uncheck();
  await record.start();
  await record.isIn('Recording');
  for (const key of ['ArrowLeft', 'ArrowRight', 'w', 's', 'd', 'a']) await record.play(key);
  await record.finish();
  await expect(page.getByRole('button', { name: 'Recover' })).toHaveCount(0);

  const episodes = savedEpisodes(home);
  expect(presses(...episodes)).toEqual(['1,0', '-1,0', '0,1', '0,-1', '-1,0', '1,0']);
  // Had an action been stored a step early or late, the plate would have turned otherwise.
  for (const { frames } of episodes) {
    for (const [index, { observations, action }] of frames.slice(0, -2).entries()) {
      for (const axis of [0, 1]) {
        const next = frames[index + 1]!.observations[0]![axis];
        expect(next).toBeCloseTo(turnAfter(observations[0]![axis]!, action![axis]!), 5);
      }
    }
  }
});

test('kept takes and the open one outlive a kill, and a discarded one is gone', async ({
  launch,
  home,
}) => {
  const first = await launch();
  const { page } = first;
  const record = await RecordPage.open(page);
  await page.getByLabel('Stop', { exact: true }).selectOption('episodes');
  await page.getByLabel('How many').fill('1');
  await record.start();
  await record.isIn(/Get ready|Recording/);
  const takes = page.getByRole('region', { name: 'Takes' }).getByRole('checkbox');
  const waitForTake = async (count: number) => {
    await expect(takes).toHaveCount(count);
    await record.isIn('Stop rule reached');
  };

  await page.keyboard.down('ArrowLeft');
  await waitForTake(1);
  await page.keyboard.up('ArrowLeft');

  await page.keyboard.down('ArrowRight');
  await page.keyboard.press('p');
  await waitForTake(2);
  await page.keyboard.up('ArrowRight');
  await page.keyboard.press('x');
  await expect(page.getByLabel('Keep take 2')).not.toBeChecked();

  await record.pushStick([0, 1]);
  await page.keyboard.press('p');
  await waitForTake(3);
  await record.pushStick([0, 0]);

  await page.getByLabel('Pace').selectOption('Turn by turn');
  await page.keyboard.press('p');
  await record.isIn('Recording');
  const progress = page.getByText(/episodes? · \d+ steps/);
  for (let turn = 0; turn < 3; turn++) {
    const before = await progress.textContent();
    await page.keyboard.press('ArrowUp');
    await expect(progress).not.toHaveText(before!);
  }
  // The promise is all but the last second.
  await page.waitForTimeout(2000);
  await first.kill();

  const again = await launch();
  await again.page.getByRole('button', { name: 'Recover' }).click();
  await expect(again.page.getByText(/^Saved/)).toBeVisible();
  const episodes = savedEpisodes(home);
  expect(episodes.map((episode) => [presses(episode), episode.end])).toEqual([
    [['1,0'], End.Terminated],
    [['0,-1'], End.Terminated],
    [['0,1'], End.CutOff],
  ]);
  expect(episodes[2]!.frames).toHaveLength(4);
});

test('a reloaded page shows the paused game @browser', async ({ launch }) => {
  const { page } = await launch();
  const record = await RecordPage.open(page);
  await page.getByRole('radio', { name: 'Maze' }).check();
  await record.start();
  const board = page.getByRole('group', { name: 'Live observations' });
  await expect(board).toBeVisible();
  await page.reload();
  await expect(board).toBeVisible();
});

test('controls are rebound for a behaviour, and remembered', async ({ launch, home }) => {
  const first = await launch();
  const begin = async ({ page }: typeof first) => {
    const record = await RecordPage.open(page);
    await page.getByLabel('Count down before starting').uncheck();
    await record.start();
    await record.isIn('Recording');
    return record;
  };
  const { page } = await begin(first);
  await page.getByRole('button', { name: 'Edit controls' }).click();
  await page
    .getByRole('group', { name: 'Tilt about z +' })
    .getByRole('button', { name: 'Add a control' })
    .click();
  await page.keyboard.press('m');
  await expect(page.getByLabel('How M acts')).toHaveValue('hold');
  expect(await violationsIn(page)).toEqual([]);
  await page.getByRole('button', { name: 'Save controls' }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await first.kill();

  const record = await begin(await launch());
  await record.play('m');
  await record.finish();
  expect(presses(...savedEpisodes(home))).toEqual(['1,0']);
});

test('the editor may stop and start Play, and leaving saves and frees the port', async ({
  launch,
  home,
}) => {
  const { page } = await launch();
  const record = await RecordPage.open(page);
  await page.getByRole('radio', { name: 'Unity editor' }).check();
  await page.getByLabel('Count down before starting').uncheck();
  const taken = await occupyPort();
  await page.getByLabel('Port').fill(String(taken.port));
  await record.start();
  await expect(page.getByRole('alert')).toContainText(`${taken.port} is in use`);
  await taken.release();

  const port = await freePort();
  await page.getByLabel('Port').fill(String(port));
  await record.start();
  for (const key of ['ArrowLeft', 'ArrowUp']) {
    await record.isIn('Waiting');
    const game = startRetake(['sandbox', 'ball', '--port', port]);
    await record.isIn('Recording');
    await record.play(key);
    game.child.kill();
    await game.finished;
  }
  await page.getByRole('navigation').getByRole('button', { name: 'Library' }).click();
  await expect(page.getByText(/^Saved/)).toBeVisible();
  expect(presses(...savedEpisodes(home, 'Recording'))).toEqual(['1,0', '0,1']);
  await (await occupyPort(port)).release();
});
