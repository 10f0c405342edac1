import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, test as base, expect, type Page } from '@playwright/test';
import { startRetake } from './cli.ts';
import { ELECTRON } from './outside.ts';

export interface RunningApp {
  page: Page;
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

const SOFTWARE_WEBGL = ['--use-gl=angle', '--use-angle=swiftshader', '--ignore-gpu-blocklist'];

async function launchElectron(home: string, paths: string[]): Promise<RunningApp> {
  const app = await _electron.launch({
    executablePath: ELECTRON,
    args: [...SOFTWARE_WEBGL, `--user-data-dir=${join(home, '.electron')}`, ...paths],
    env: { ...(process.env as Record<string, string>), RETAKE_HOME: home },
  });
  const pid = app.process().pid!;
  const exited = new Promise((resolve) => app.process().once('exit', resolve));
  return {
    page: await app.firstWindow(),
    async kill() {
      // Playwright starts it as the leader of a process group.
      if (app.process().exitCode === null && app.process().signalCode === null)
        process.kill(-pid, 'SIGKILL');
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

export { expect };
