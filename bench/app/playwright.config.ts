import { defineConfig } from '@playwright/test';
import tests from '../../playwright.config.ts';

export default defineConfig({
  ...tests,
  testDir: '.',
  testMatch: '*.bench.ts',
  outputDir: '../.work/playwright',
  retries: 0,
  timeout: 900_000,
  expect: { timeout: 300_000 },
  // Electron, where there is one.
  projects: tests.projects?.slice(-1),
});
