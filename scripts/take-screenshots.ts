// Takes the pictures in docs/images, of the built app on its own samples.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { startRetake } from '../e2e/support/cli.ts';
import { findBrowser } from './find-browser.ts';

const DRAWING_MS = 1500;
const SHOTS = [
  { name: 'replay-light', colorScheme: 'light', demo: 'Ball, editor crashed.demo', step: 330 },
  { name: 'replay-dark', colorScheme: 'dark', demo: 'Tag expert.demo', step: 212 },
] as const;

const home = mkdtempSync(join(tmpdir(), 'retake-'));
const server = startRetake(['serve'], { env: { RETAKE_HOME: home } });
const [url] = await server.printed(/http:\S+/);
const browser = await chromium.launch({
  executablePath: findBrowser(),
  args: ['--enable-unsafe-swiftshader'],
});
for (const { name, colorScheme, demo, step } of SHOTS) {
  const page = await browser.newPage({ colorScheme, viewport: { width: 1360, height: 860 } });
  await page.goto(url);
  await page.getByRole('button', { name: demo }).click();
  await page.getByRole('slider', { name: 'Timeline' }).fill(String(step));
  await page.getByRole('heading', { name: demo }).click();
  await page.waitForTimeout(DRAWING_MS);
  await page.screenshot({ path: `docs/images/${name}.png` });
}
await browser.close();
server.child.kill();
await server.finished;
rmSync(home, { recursive: true });
