import { defineConfig } from '@playwright/test';
import { ELECTRON } from './e2e/support/outside.ts';
import { findBrowser } from './scripts/find-browser.ts';

export default defineConfig<{ host: 'browser' | 'electron' }>({
  testDir: 'e2e/app',
  workers: 1,
  // A test that passes only the second time is reported as flaky.
  retries: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1360, height: 860 },
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findBrowser(),
      args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
    },
  },
  projects: [
    { name: 'browser', use: { host: 'browser' } },
    ...(ELECTRON
      ? [{ name: 'electron', use: { host: 'electron' as const }, grepInvert: /@browser/ }]
      : []),
  ],
});
