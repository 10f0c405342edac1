import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { temporaryFolder } from '../../src-main/testing/folders.ts';
import { ISAAC_FILES } from '../../src-main/testing/rl-games-configs.ts';
import { surroundingsIn } from '../../src-main/testing/surroundings.ts';
import { preflight } from '../../src-main/training/preflight/preflight.ts';
import type { Surroundings } from '../../src-main/training/preflight/surroundings.ts';
import { python, RL_GAMES_ENV as environment } from '../support/outside.ts';
import { CASES, ISAAC_OVERRIDES } from './rl-games-cases.ts';
import { expectAgreement, judge } from './verdicts.ts';

interface Trial extends Pick<Surroundings, 'agents' | 'overrides'> {
  name: string;
  config: string;
  /** Whether to train for an epoch, or only to build the agent. */
  train?: boolean;
  hydra?: { folder: string; overrides: string[] };
}

async function expectAgreementOn(title: string, trials: Trial[]) {
  const folder = temporaryFolder();
  const runs = await judge('judge_rl_games.py', trials, folder, environment);
  const verdicts = trials.map(async ({ name, config, agents, overrides }, index) => ({
    name,
    ...runs[index]!,
    ...(await preflight(config, surroundingsIn(folder, { agents, overrides }))),
  }));
  expectAgreement(title, await Promise.all(verdicts));
}

/** A StarCraft map is named after its units, as in 3s5z_vs_3s6z. */
function agentsOf(config: string) {
  const [, units = ''] = /smac.*[\\/]((?:\d+[a-z])+)[^\\/]*$/.exec(config) ?? [];
  return (units.match(/\d+/g) ?? ['1']).map(Number).reduce((sum, count) => sum + count);
}

describe.skipIf(!environment)('preflight agrees with rl_games', { timeout: 600_000 }, () => {
  test('on the configs that it ships', async () => {
    const configs = await python<string[]>('judge_rl_games.py', [], { environment });
    expect(configs.length).toBeGreaterThan(100);
    const trials = configs.map((config) => ({
      name: config.split('configs').at(-1)!,
      config,
      agents: agentsOf(config),
    }));
    await expectAgreementOn('rl_games 1.6.5, stock', trials);
  });

  test('on mutations', async () => {
    const folder = temporaryFolder(
      Object.fromEntries(CASES.map(({ text }, index) => [`${index}.yaml`, text])),
    );
    const trials = CASES.map(({ name, agents }, index) => ({
      name,
      agents,
      config: join(folder, `${index}.yaml`),
      train: true,
    }));
    await expectAgreementOn('rl_games 1.6.5, mutations', trials);
  });

  test('on what Hydra composes', async () => {
    const folder = temporaryFolder(ISAAC_FILES);
    const trials = ISAAC_OVERRIDES.map((overrides) => ({
      name: overrides.join(' '),
      config: join(folder, 'config.yaml'),
      overrides: overrides
        .map((text) => text.split('='))
        .map(([key, value]) => ({ key: key!, value: value! })),
      hydra: { folder, overrides },
      train: true,
    }));
    await expectAgreementOn('rl_games 1.6.5 through Hydra', trials);
  });
});
