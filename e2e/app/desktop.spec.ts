import { expect, sample, test } from '../support/app.ts';
import { RecordPage, savedEpisodes } from './pages/record.ts';
import { ReplayPage } from './pages/replay.ts';

test.skip(({ host }) => host !== 'electron', 'These are about the desktop shell.');

test('a crashed service is started again, and its recording is offered', async ({
  launch,
  home,
}) => {
  const { page, electron } = await launch();
  const record = await RecordPage.open(page);
  await page.getByLabel('Count down before starting').uncheck();
  await record.start();
  await expect(page.getByText(/ · ([3-9]\d|\d{3}) steps/)).toBeVisible();
  await electron!.evaluate(({ app }) => {
    process.kill(app.getAppMetrics().find(({ name }) => name === 'Retake service')!.pid, 'SIGKILL');
  });
  await expect(page.getByRole('alert')).toContainText('service stopped and was started again');
  await page.getByRole('button', { name: 'Recover' }).click();
  await expect(page.getByText(/^Saved/)).toBeVisible();
  expect(savedEpisodes(home).length).toBeGreaterThan(0);
});

test('the window and the recent files are remembered', async ({ launch }) => {
  const first = await launch(sample('Maze expert'));
  await new ReplayPage(first.page).showsStep(0);
  await first.electron!.evaluate(({ BrowserWindow }) => {
    const [window] = BrowserWindow.getAllWindows();
    window!.setSize(1100, 700);
    setTimeout(() => window!.close(), 200);
  });
  await first.exited;

  const { page, electron } = await launch();
  await expect(page.getByRole('heading', { name: 'Library' })).toBeVisible();
  expect(await page.evaluate(() => outerWidth)).toBe(1100);
  await electron!.evaluate(({ Menu }) => {
    const [recent] = Menu.getApplicationMenu()!.getMenuItemById('recent')!.submenu!.items;
    (recent!.click as () => void)();
  });
  await expect(page.getByRole('heading', { name: 'Maze expert.demo' })).toBeVisible();
});

test('a second start hands its file to the first', async ({ launch }) => {
  const { page, startAgain } = await launch();
  await expect(page.getByRole('heading', { name: 'Library' })).toBeVisible();
  await startAgain!(sample('Tag expert'));
  await expect(page.getByRole('heading', { name: 'Tag expert.demo' })).toBeVisible();
});

test('the compact window shrinks, and comes back', async ({ launch }) => {
  const { page } = await launch();
  const record = await RecordPage.open(page);
  await record.start();
  const width = () => page.evaluate(() => outerWidth);
  const full = await width();
  await page.getByRole('button', { name: 'Compact window' }).click();
  await expect.poll(width).toBe(380);
  await page.getByRole('button', { name: 'Compact window' }).click();
  await expect.poll(width).toBe(full);
});

test('the page has no Node, and can open no window and read no file', async ({ launch }) => {
  const { page } = await launch();
  await expect(page.getByRole('heading', { name: 'Library' })).toBeVisible();
  const reach = await page.evaluate(
    async (url) => ({
      node: ['require', 'process'].filter((name) => name in window),
      window: window.open('about:blank'),
      file: await fetch(url).then(
        () => 'read',
        () => 'refused',
      ),
    }),
    `file://${sample('Tag expert')}`,
  );
  expect(reach).toEqual({ node: [], window: null, file: 'refused' });
});
