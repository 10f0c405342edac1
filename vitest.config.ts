import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src-main,src-renderer,e2e}/**/*.test.ts'],
    // Generous, since no test is about speed and some start real trainers.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
