import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../testing/folders.ts';
import { RL_GAMES_PPO } from '../../testing/rl-games-configs.ts';
import { surroundingsIn } from '../../testing/surroundings.ts';
import { fixConfig, preflight } from './preflight.ts';

const CURRENT = `default_settings: &all
  hyperparameters: {batch_size: 1e1, learnig_rate: 3e-4}
  trainer: PPO
behaviors:
  Other: *all
  Walker:
    <<: *all
    hidden_units: 8 # one
    network_settings:
      memory: {}
      self_play:
        window: 5
environment_parameters:
  height:
    curriculum:
      - {name: low, value: 1, completion_criteria: {behavior: Waker}}
      - name: high
        vaule: 2
`;
const FLAT = `default:
  trainer: ppo
  batch_size: 32 # one
  use_recurrent: true
  reward_signals:
    extrinsic: {gama: 0.9}
Walker:
  sequence_length: 64
Other: Walker
`;
const WORDS = [
  '',
  '',
  ' ',
  '  ',
  '\n',
  ': ',
  '- ',
  ' {}',
  ' []',
  ' 0 #',
  ' null #',
  ' *all #',
  'x',
];

test.each([
  ['current', CURRENT],
  ['flat', FLAT],
  ['rl_games', RL_GAMES_PPO.replace('size: 32', 'size: 48').replace('tau', 'tua')],
])('fixes to a damaged %s config come to an end, and keep it readable', async (_, config) => {
  const folder = temporaryFolder();
  const [path, surroundings] = [join(folder, 'c.yaml'), surroundingsIn(folder)];
  const slip = fc.record({
    at: fc.noBias(fc.nat(config.length)),
    lost: fc.nat(12),
    word: fc.constantFrom(...WORDS),
  });
  const holds = fc.asyncProperty(slip, async ({ at, lost, word }) => {
    writeFileSync(path, config.slice(0, at) + word + config.slice(at + lost));
    const codes = (await preflight(path, surroundings)).findings.map(({ code }) => code);
    expect(codes).not.toContain('internal-error');
    const { applied, findings } = await fixConfig(path, surroundings);
    expect(applied.length).toBeLessThan(30);
    if (applied.length > 0) expect(findings.map(({ code }) => code)).not.toContain('yaml-syntax');
  });
  await fc.assert(holds, { seed: 1, numRuns: 150 });
});
