// The app as a person meets it. Playwright only drives it: nothing here passes or fails on a time.
import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Page } from '@playwright/test';
import { runBatch } from '../../e2e/app/pages/batch.ts';
import { ReplayPage } from '../../e2e/app/pages/replay.ts';
import { expect, test } from '../../e2e/support/app.ts';
import { turnOffWebGl } from '../../e2e/support/no-webgl.ts';
import { demo, folder } from '../inputs.ts';
import { figure, quantile, WORK } from '../measure.ts';
import { countGpuObjects, timeOpening, timeRefreshes, timeSeeks } from './in-page.ts';

const report = (measure: string, result: string): void => console.log(`| ${measure} | ${result} |`);

const spread = (times: readonly number[]): string =>
  [0.5, 0.95, 1].map((share) => figure(quantile(times, share))).join(' / ') + ' ms';

async function secondsFor(work: () => Promise<unknown>): Promise<string> {
  const began = performance.now();
  await work();
  return figure((performance.now() - began) / 1000, ' s');
}

const backToLibrary = (page: Page): Promise<void> =>
  page.getByRole('navigation').getByRole('button', { name: 'Library' }).click();

for (const [title, kind, records] of [
  ['1M vector steps', 'vector', 1e6],
  ['1 GB of camera steps', 'camera', 125_000],
  ['1.25M camera steps', 'camera', 1_250_000],
] as const) {
  test(`replay of ${title}`, async ({ launch }) => {
    const path = demo(kind, records);
    // With a second file it opens on the library, which is checking the large one meanwhile.
    const { page } = await launch(path, demo('vector', 500));
    const replay = new ReplayPage(page);
    const row = page.getByRole('button', { name: basename(path) });
    await page.evaluate(turnOffWebGl);
    const firstFrame = figure(await row.evaluate(timeOpening), ' ms');
    report(`${title}: first frame`, firstFrame);
    if (kind === 'camera') {
      report(`${title}: seek while indexing`, spread(await page.evaluate(timeSeeks, 10)));
    }
    await expect(await replay.tab('Findings')).toContainText('one step late');
    await backToLibrary(page);
    await expect(page.getByText(/checking/i)).toHaveCount(0);
    await row.click();
    await expect(await replay.tab('Findings')).toContainText('one step late');
    report(`${title}: seek`, spread(await page.evaluate(timeSeeks, 100)));
    report(
      `${title}: refresh while zooming`,
      spread(await page.evaluate(timeRefreshes, 'zoom' as const)),
    );
  });
}

test('repair and export', async ({ launch, home }) => {
  for (const [title, path] of [
    ['1M vector steps', demo('vector', 1e6)],
    ['1,000 tiny files', folder('vector', 1000, 50)],
  ] as const) {
    const app = await launch(path);
    const { page } = app;
    // A single file opens on its replay, which must not come after the way back.
    await page.waitForTimeout(3000);
    for (const job of ['Repair', 'Export']) {
      await backToLibrary(page);
      await page.getByLabel('Filter').fill(join(WORK, 'inputs'));
      await expect(page.getByRole('row').nth(1)).toBeVisible();
      await expect(page.getByText(/checking/i)).toHaveCount(0);
      await runBatch(page, `${job} all`, join(home, 'out'));
      report(
        `${title}: ${job.toLowerCase()}`,
        await secondsFor(() =>
          page.waitForFunction(() => /demos?\s+written/.test(document.body.textContent)),
        ),
      );
      rmSync(join(home, 'out'), { recursive: true });
    }
    await app.kill();
    rmSync(join(home, 'settings.json'));
  }
});

test('a library of 10,000 files', async ({ launch }) => {
  const { page } = await launch(folder('vector', 10_000, 50));
  await expect(page.getByText(/^10,0\d\d demos/)).toBeVisible();
  const scroll = async (): Promise<string> =>
    spread(await page.evaluate(timeRefreshes, 'scroll' as const));
  report('10,000 files: refresh while scrolling, as they are checked', await scroll());
  await expect(page.getByText(/checking/i)).toHaveCount(0);
  report('10,000 files: refresh while scrolling', await scroll());
});

test('a hundred files in turn', async ({ launch }) => {
  const kinds = ['vector', 'rays', 'camera'] as const;
  const { page } = await launch(...kinds.map((kind) => folder(kind, 40, 250)));
  await page.evaluate(countGpuObjects);
  const session = await page.context().newCDPSession(page);
  for (let file = 1; file <= 120; file++) {
    await page
      .getByLabel('Filter')
      .fill(join(`${kinds[file % 3]!}-250`, `take ${Math.floor((file - 1) / 3)}.demo`));
    await page.getByRole('row').getByRole('button').click();
    await new ReplayPage(page).scrubTo(100);
    await backToLibrary(page);
    if (file % 50 !== 20) continue;
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize } = await session.send('Runtime.getHeapUsage');
    const objects = await page.evaluate(
      () => (Reflect.get(window, 'gpuObjects') as Set<unknown>).size,
    );
    report(
      `After ${file} files: heap, WebGL objects`,
      `${figure(usedSize / 1e6, ' MB')}, ${objects}`,
    );
  }
});
