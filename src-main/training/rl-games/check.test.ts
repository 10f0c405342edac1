import { describe, expect, test } from 'vitest';
import { preflightOn } from '../../testing/configs.ts';
import { ISAAC_FILES, RL_GAMES_PPO } from '../../testing/rl-games-configs.ts';

const set = (...texts: string[]) => ({
  overrides: texts.map((text) => text.split('=')).map(([key, value]) => ({ key, value })),
});
const isaac = (first: string, more = {}, changed = {}) =>
  preflightOn({ [first]: '', ...ISAAC_FILES, ...changed }, more);
const plain = (text: string, more = {}) => preflightOn({ 'c.yaml': text }, more);

describe('an IsaacGymEnvs config', () => {
  const halved = { 'task/Pole.yaml': ISAAC_FILES['task/Pole.yaml'].replace('512', '256') };

  test.each(['config.yaml', 'task/Pole.yaml', 'train/PolePPO.yaml'])(
    'with 256 environments for 512 gets the cause and values that work, from %s',
    async (first) => {
      expect((await isaac(first)).findings).toEqual([]);
      const [finding, ...others] = (await isaac(first, {}, halved)).findings;
      expect(others).toEqual([]);
      expect(finding).toMatchObject({ code: 'minibatch-size', severity: 'error', line: 26 });
      expect(finding.message).toMatch(
        /256 environments \(numEnvs, line 3 of Pole.yaml\) × horizon_length 16 = 4096 .* 8192\. Set minibatch_size to 4096, or use 512 environments/,
      );
      expect(finding.fixable).toBe(first.startsWith('train'));
    },
  );

  test.each([
    [['num_envs=1024'], []],
    [['num_envs=256'], ['26 error minibatch-size']],
    [['numEnvs=256', 'minibatch_size=2048'], []],
    [['task=Halved'], []],
    [['task=Repeats', 'train=PolePPO'], ['3 error repeated-key']],
    [['task=Missing'], ['4 error bad-reference', '5 error bad-reference']],
  ])('follows the overrides %j', async (overrides, outline) => {
    expect((await isaac('config.yaml', set(...overrides))).outline).toEqual(outline);
  });

  test.each([
    [[], ['26 warning size-unknown']],
    [['num_envs=256'], ['26 error minibatch-size']],
    [['task.env.numEnvs=1024'], []],
  ])('is checked from a train file alone, with %j', async (overrides, outline) => {
    const alone = await plain(ISAAC_FILES['train/PolePPO.yaml'], set(...overrides));
    expect(alone.outline).toEqual(outline);
  });

  test('ends references that lead in a circle', async () => {
    const circle = { 'task/Pole.yaml': 'env:\n  numEnvs: ${.other}\n  other: ${.numEnvs}\n' };
    const { findings } = await isaac('config.yaml', {}, circle);
    expect(findings[0].message).toContain('leads in a circle');
  });
});

describe('an rl_games config', () => {
  test('counts agents for the actor, but not for the central value', async () => {
    const text = RL_GAMES_PPO.replace('size: 32', 'size: 96');
    expect((await plain(text)).outline).toEqual(['26 error minibatch-size']);
    expect((await plain(text, { agents: 3 })).outline).toEqual([]);
    const central = `${text}    central_value_config:\n      minibatch_size: 96\n`;
    expect((await plain(central, { agents: 3 })).outline).toContain('44 error minibatch-size');
  });

  test('needs a horizon of whole sequences with an RNN', async () => {
    const rnn = RL_GAMES_PPO.replace(
      '    mlp:',
      '    rnn: {name: lstm, units: 8, layers: 1}\n    mlp:',
    );
    const { findings, fix } = await plain(`${rnn}    seq_length: 16\n`);
    expect(findings).toMatchObject([{ code: 'sequence-length', fix: 'Set seq_length to 8' }]);
    expect((await fix()).findings).toEqual([]);
  });

  test("from Isaac Lab is told the scene's size", async () => {
    const text = RL_GAMES_PPO.replace('actors: 8', 'actors: -1');
    expect((await plain(text)).findings[0].message).toContain('must be a multiple of 4');
    expect((await plain(text, set('env.scene.num_envs=12'))).outline).toEqual([]);
    expect((await plain(text, set('num_envs=6'))).outline).toEqual(['26 error minibatch-size']);
  });
});
