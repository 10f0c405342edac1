import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { temporaryFolder } from '../../src-main/testing/folders.ts';
import { retake } from '../support/cli.ts';
import { TRAINER_ENV } from '../support/outside.ts';
import { train } from '../support/training.ts';

async function exportAndTrain(game: string, trainer: string, steps: number) {
  const cwd = temporaryFolder();
  await retake(['sandbox', game, '--expert-demo', 'expert.demo'], { cwd });
  await retake(['export', 'expert.demo', '--out', 'the éxport', '--trainer', trainer], { cwd });
  const folder = join(cwd, 'elsewhere');
  mkdirSync(folder);
  return train({ game, config: join(cwd, 'the éxport', 'config.yaml'), folder, steps, seed: 1 });
}

describe.skipIf(!TRAINER_ENV)('the real mlagents-learn', { timeout: 900_000 }, () => {
  it('learns to balance the ball from an export, with its config as it is', async () => {
    const { curve } = await exportAndTrain('ball', 'ppo', 20_000);
    // The expert gets 20, and doing nothing about 3.
    expect(curve.at(-1).meanReturn).toBeGreaterThan(17);
  });

  it.each([
    ['maze', 'sac'],
    ['tag', 'poca'],
  ])('clones %s with %s', async (game, trainer) => {
    const { model } = await exportAndTrain(game, trainer, 5100);
    const timers = readFileSync(join(dirname(model), 'run_logs', 'timers.json'), 'utf8');
    expect(timers).toContain('Losses.PretrainingLoss');
  });
});
