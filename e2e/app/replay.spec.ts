import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { decode } from 'fast-png';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { healthyPlay, specOf } from '../../src-main/testing/episodes.ts';
import { storeAsUnity } from '../../src-main/testing/unity-files.ts';
import { FILES } from '../corpus/manifest.ts';
import { expect, sample, test, violationsIn } from '../support/app.ts';
import { decisionsOf, loadOfficially } from '../support/loader.ts';
import { turnOffWebGl } from '../support/no-webgl.ts';
import { CORPUS, TRAINER_ENV } from '../support/outside.ts';
import { runBatch } from './pages/batch.ts';
import { ReplayPage } from './pages/replay.ts';

/** On the timeline: 0-6, 7-9 and 10-18. */
function smallDemo(home: string, spec = specOf()) {
  const path = join(home, 'walk.demo');
  writeFileSync(path, storeAsUnity(spec, healthyPlay(spec, [6, 2, 8])));
  return path;
}

test('a real recording replays, shows its findings, and exports with its actions in place', async ({
  launch,
  home,
}) => {
  test.skip(!CORPUS || !TRAINER_ENV, 'Needs the corpus and the official loader.');
  const path = join(FILES, 'Suhyun77+ML-Agents', 'CatAgentDemo.demo');
  const { page } = await launch(path);
  const replay = new ReplayPage(page);
  await expect(await replay.tab('Findings')).toContainText('Actions are one step late');
  await page.getByRole('button', { name: 'Play' }).click();
  await expect(replay.timeline).not.toHaveValue('0');
  await runBatch(page, 'Export for training', join(home, 'out'));
  await expect(page.getByText('mlagents-learn')).toBeVisible();

  const [source, exported] = await loadOfficially(path, join(home, 'out', 'demos'));
  // In Unity's file, the answer to each observation is stored on the record after it.
  const answered = source!.rows.slice(0, -1).map((row, index) => ({
    ...row,
    action: source!.rows[index + 1]!.action.map((value) => Math.fround(3 * value)),
  }));
  const expected = decisionsOf({ ...source!, rows: answered });
  expect(expected.length).toBeGreaterThan(800);
  expect(decisionsOf(exported!).slice(0, expected.length)).toEqual(expected);
});

const JUDGED = [
  sample('Ball expert'),
  sample('Catcher expert'),
  ...(CORPUS
    ? ['testhybridvis', 'ExpertFood-1cfb0788'].map((name) => join(FILES, 'unity', `${name}.demo`))
    : []),
];

for (const path of JUDGED) {
  test(`the screen shows what the official loader reads in ${basename(path)}`, async ({
    launch,
  }) => {
    test.skip(!TRAINER_ENV, 'Needs the official loader.');
    const [{ page }, [loaded]] = await Promise.all([launch(path), loadOfficially(path)]);
    const { rows, shapes } = loaded!;
    const replay = new ReplayPage(page);
    for (const share of [0.9, 0, 0.37]) {
      const step = Math.floor(share * rows.length);
      const { observations, action } = rows[step]!;
      const withRank = (rank: number) =>
        observations.filter((_, sensor) => shapes[sensor]!.length === rank);
      await replay.scrubTo(step);
      expect(await replay.observationValues()).toEqual(withRank(1).flat());
      expect(await replay.actionValues()).toEqual({
        recorded: action,
        repaired: rows[step + 1]!.action,
      });
      for (const image of withRank(3))
        expect(await replay.cameraBytes()).toEqual(image.map((value) => Math.round(255 * value)));
    }
  });
}

test('the keyboard alone moves through a replay', async ({ launch, home }) => {
  const { page } = await launch(smallDemo(home));
  const replay = new ReplayPage(page);
  await replay.showsStep(0);
  for (const [key, step] of [
    ['ArrowRight', 1],
    [']', 7],
    ['Shift+ArrowRight', 17],
    ['[', 10],
    ['End', 18],
    ['Home', 0],
  ] as const) {
    await page.keyboard.press(key);
    await replay.showsStep(step);
  }
  await page.keyboard.press('Space');
  await replay.showsStep(18);
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Loop the episode');
  expect(await violationsIn(page)).toEqual([]);
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Steps' }).press('Enter');
  await page.getByRole('rowgroup').getByRole('button').first().press('Enter');
  await replay.showsStep(10);
});

test('an adjusted scene is kept for its behaviour', async ({ launch, home }) => {
  const path = smallDemo(home);
  const first = await launch(path);
  const form = await new ReplayPage(first.page).tab('Scene');
  await form.getByRole('button', { name: 'Add body' }).click();
  const body = form.locator('details', { hasText: /^\s*Body \d/ }).last();
  await body.locator('summary').click();
  await form.getByLabel('Name', { exact: true }).last().fill('<i>Cart</i>');
  await form.getByRole('button', { name: 'Save for this behaviour' }).click();
  await expect(form).toContainText('You saved this scene');
  await first.kill();

  await expect(new ReplayPage((await launch(path)).page).stage).toContainText('<i>Cart</i>');
});

test('a frame is saved as a PNG, and an episode as a video @browser', async ({ launch, home }) => {
  const { page } = await launch(smallDemo(home));
  await new ReplayPage(page).showsStep(0);
  const saved = async (button: string) => {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: button }).click(),
    ]);
    return readFileSync(await download.path());
  };
  const picture = decode(await saved('Save the frame as PNG'));
  expect(new Set(picture.data).size).toBeGreaterThan(50);

  const source = new BufferSource(await saved('Save the episode as video'));
  const video = await new Input({ source, formats: ALL_FORMATS }).getPrimaryVideoTrack();
  expect(await video!.computePacketStats()).toMatchObject({ packetCount: 7 });
});

test('without WebGL the charts and values still work @browser', async ({ launch, context }) => {
  await context.addInitScript(turnOffWebGl);
  const { page } = await launch(sample('Ball expert'));
  const replay = new ReplayPage(page);
  await expect(replay.stage).toContainText('The 3D view needs WebGL');
  await replay.scrubTo(40);
  expect(await replay.observationValues()).toHaveLength(8);
  const chart = page.getByRole('img', { name: 'Chart of return' }).locator('canvas');
  const isDrawn = (canvas: HTMLCanvasElement) =>
    canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  await expect.poll(() => chart.evaluate(isDrawn)).toBe(true);
});

test('names from a file stay text', async ({ launch, home }) => {
  const name = '<img src=x onerror=alert(1)>';
  const spec = specOf();
  const { page } = await launch(
    smallDemo(home, { ...spec, name, sensors: [{ ...spec.sensors[0]!, name }] }),
  );
  await expect(page.getByText(`${name} · 3 episodes`)).toBeVisible();
  await expect(await new ReplayPage(page).tab('Values')).toContainText(name);
  await expect(page.locator('main img')).toHaveCount(0);
});
