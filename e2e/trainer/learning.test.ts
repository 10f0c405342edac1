import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { pairsOf, readDemo } from '../../src-main/testing/episodes.ts';
import { temporaryFolder } from '../../src-main/testing/folders.ts';
import { retake, withSandbox } from '../support/cli.ts';
import { python, TRAINER_ENV } from '../support/outside.ts';
import { train, type TrainingRun } from '../support/training.ts';

async function exportAndTrain(
  game: string,
  trainer: string,
  steps: number,
  adjust?: TrainingRun['adjust'],
) {
  const cwd = temporaryFolder();
  await retake(['sandbox', game, '--expert-demo', 'expert.demo'], { cwd });
  await retake(['export', 'expert.demo', '--out', 'the éxport', '--trainer', trainer], { cwd });
  const folder = join(cwd, 'elsewhere');
  mkdirSync(folder);
  const config = join(cwd, 'the éxport', 'config.yaml');
  return train({ game, config, folder, steps, seed: 1, adjust });
}

/** Several agents at once, so that one's memory or mask in another's place would show. */
async function expectActionsOfPyTorch(game: string, model: string) {
  const demo = join(dirname(model), 'driven.demo');
  await withSandbox(game, 3, [
    'record',
    '--out',
    demo,
    '--driver',
    model,
    '--deterministic',
    '--episodes',
    6,
  ]);
  const actions = pairsOf(readDemo(readFileSync(demo)).episodes).map(({ action }) => action);
  const official = await python<number[][]>('official_actions.py', [dirname(model), demo]);
  expect(new Set(official.map(String)).size).toBeGreaterThan(1);
  expect(actions).toEqual(
    official.map((action) => action.map((value) => expect.closeTo(value, 3))),
  );
}

async function expectTrainingReturn(
  game: string,
  { model, curve }: Awaited<ReturnType<typeof train>>,
) {
  const { meanReturn } = JSON.parse(
    await withSandbox(game, 10, ['evaluate', model, '--episodes', 150, '--json']),
  );
  console.info(`${game}: ${curve.at(-1)!.meanReturn} in training, ${meanReturn} in Retake`);
  expect(meanReturn).toBeGreaterThan(0.8 * curve.at(-1)!.meanReturn);
}

describe.skipIf(!TRAINER_ENV)('the real mlagents-learn', { timeout: 1_200_000 }, () => {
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

  it('writes a model with memory that plays in Retake as in Python', async () => {
    const run = await exportAndTrain('ball', 'ppo', 20_000, (config, behavior) =>
      config.setIn([...behavior, 'network_settings', 'memory'], {
        sequence_length: 8,
        memory_size: 64,
      }),
    );
    await expectActionsOfPyTorch('ball', run.model);
    await expectTrainingReturn('ball', run);
  });

  it('writes a model with a camera and hybrid actions that plays in Retake as in Python', async () => {
    const run = await exportAndTrain('catcher', 'ppo', 15_000);
    await expectActionsOfPyTorch('catcher', run.model);
    await expectTrainingReturn('catcher', run);
  });

  it('writes a convolutional model that plays in Retake as in Python', async () => {
    const { model } = await exportAndTrain('catcher', 'ppo', 2500, (config, behavior) =>
      config.setIn([...behavior, 'network_settings', 'vis_encode_type'], 'simple'),
    );
    await expectActionsOfPyTorch('catcher', model);
  });

  it('writes a model with masks that plays in Retake as in Python', async () => {
    await expectActionsOfPyTorch('maze', (await exportAndTrain('maze', 'ppo', 2500)).model);
  });
});
