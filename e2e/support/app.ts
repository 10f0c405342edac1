import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { _electron, test as base, expect, type JSHandle, type Page } from '@playwright/test';
import type * as Electron from 'electron';
import { ROOT, start, startRetake } from './cli.ts';
import { ELECTRON } from './outside.ts';

export interface RunningApp {
  page: Page;
  exited: Promise<unknown>;
  /** Electron's API, in the main process. */
  electron?: JSHandle<typeof Electron>;
  /** Starts the desktop app a second time, and waits for that copy to end. */
  startAgain?: (path: string) => Promise<unknown>;
  /** Ends every process of the app at once, as a crash would. */
  kill(): Promise<void>;
}

interface Fixtures {
  host: 'browser' | 'electron';
  /** Retake's own folder. It lasts for one test, across launches. */
  home: string;
  /** Starts the app on some files and folders. Without any, it shows the samples. */
  launch: (...paths: string[]) => Promise<RunningApp>;
}

const SOFTWARE_WEBGL = [
  '--use-gl=angle',
  '--use-angle=swiftshader',
  '--ignore-gpu-blocklist',
  '--disable-gpu-compositing',
];

async function launchElectron(home: string, paths: string[]): Promise<RunningApp> {
  const flags = [...SOFTWARE_WEBGL, `--user-data-dir=${join(home, '.electron')}`];
  const app = await _electron.launch({
    executablePath: ELECTRON,
    args: [...flags, ...paths],
    env: { ...(process.env as Record<string, string>), RETAKE_HOME: home },
  });
  const child = app.process();
  const exited = new Promise((resolve) => child.once('exit', resolve));
  return {
    page: await app.firstWindow(),
    exited,
    // Playwright's own way to it needs a newer Node than old Electrons have.
    electron: await app.evaluateHandle(
      () => process.mainModule!.require('electron') as typeof Electron,
    ),
    startAgain: (path) => start(ELECTRON!, ['--no-sandbox', ...flags, path]).finished,
    async kill() {
      // Playwright starts it as the leader of a process group.
      if (child.exitCode === null && child.signalCode === null)
        process.kill(-child.pid!, 'SIGKILL');
      await exited;
    },
  };
}

async function launchBrowser(home: string, paths: string[], page: Page): Promise<RunningApp> {
  const server = startRetake(['serve', ...paths], { env: { RETAKE_HOME: home } });
  const [url] = await server.printed(/http:\S+/);
  await page.goto(url);
  return {
    page,
    exited: server.finished,
    async kill() {
      server.child.kill('SIGKILL');
      await server.finished;
    },
  };
}

/** Runs a test through the real interface, in the host that the Playwright project names. */
export const test = base.extend<Fixtures>({
  host: ['browser', { option: true }],

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  home: async ({}, use) => {
    const home = realpathSync(mkdtempSync(join(tmpdir(), 'retake-home-')));
    await use(home);
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  },

  launch: async ({ host, home, context }, use) => {
    const running: RunningApp[] = [];
    const errors: Error[] = [];
    await use(async (...paths) => {
      const app =
        host === 'electron'
          ? await launchElectron(home, paths)
          : await launchBrowser(home, paths, await context.newPage());
      app.page.on('pageerror', (error) => errors.push(error));
      running.push(app);
      return app;
    });
    const uncaught = [...errors];
    for (const app of running) await app.kill();
    expect(uncaught).toEqual([]);
  },
});

export function sample(name: string) {
  return join(ROOT, 'assets', 'samples', `${name}.demo`);
}

/** What axe finds wrong with the page, or with one part of it. */
export async function violationsIn(page: Page, selector = 'body') {
  // Electron cannot open the blank page that axe's usual mode needs.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(selector).analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

export { expect };
