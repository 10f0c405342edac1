import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { withLayout } from '../../demo/spec.ts';
import { imageSensor, vectorSensor } from '../../sandbox/game.ts';
import { preflightOn } from '../../testing/configs.ts';
import { healthyPlay, specOf, toRecording, writeDemo } from '../../testing/episodes.ts';
import { storeAsUnity } from '../../testing/unity-files.ts';

const HEAD = 'behaviors:\n  Walker:\n    trainer_type: ppo\n';
const SMALL = `${HEAD}    hyperparameters:\n      batch_size: 32\n`;
const cloning = (path: string) => `${SMALL}    behavioral_cloning:\n      demo_path: ${path}\n`;
const check = (text: string, demos = {}, more = {}) =>
  preflightOn({ 'c.yaml': text, ...demos }, more);
const exported = (spec = specOf(), steps = 40, scale = 3) =>
  writeDemo(toRecording(spec, healthyPlay(spec, [steps])), scale);

describe('an ML-Agents config', () => {
  test('has each problem reported on its line, with the nearest right key', async () => {
    const { outline, findings } = await check(
      `${SMALL}      learnig_rate: 3e-4\n      num_epoch: 1e1\n    network_settings:\n      hiden_units: 8\n`,
    );
    expect(outline).toEqual(['6 error unknown-key', '7 error wrong-type', '9 warning unknown-key']);
    expect(findings[0].message).toContain('Did you mean "learning_rate"?');
  });

  test('still has its hyperparameters read when the trainer is misspelt', async () => {
    const { outline } = await check(SMALL.replace('ppo', 'PPO').replace('32', 'many'));
    expect(outline).toEqual(['3 error unknown-choice', '5 error wrong-type']);
  });

  test('may have a sequence above the batch only with memory off', async () => {
    const memory = '    network_settings:\n      memory:\n        sequence_length: 33\n';
    const on = await check(SMALL + memory);
    expect(on.outline).toEqual(['8 error sequence-too-long']);
    expect(on.findings[0].message).toMatch(/sequence_length \(33\).*batch_size \(32\)/);
    expect((await check(SMALL + memory.replace('33', '32'))).outline).toEqual([]);
    expect((await check(`${SMALL}    network_settings:\n      memory:\n`)).outline).toEqual([]);
  });

  test('is judged over default_settings and under overrides', async () => {
    const text = `default_settings:\n  network_settings: {memory: {}}\n${SMALL}`;
    expect((await check(text)).outline).toEqual(['2 error sequence-too-long']);
    const set = (key: string) => ({ overrides: [{ key, value: '64' }] });
    expect((await check(text, {}, set('batch_size'))).outline).toEqual([]);
    expect((await check(text, {}, set('bach_size'))).findings[0].message).toContain('"batch_size"');
  });

  test('is fixed with every other byte kept', async () => {
    const saved = (...lines: string[]) =>
      `\ufeff# mine\nbehaviors:\n    Walker:   # legs\n\n${lines.join('\n')}\n# end`.replaceAll(
        '\n',
        '\r\n',
      );
    const { fix } = await check(
      saved(
        '        max_step:  5e6  # long',
        '        network_settings:',
        '            normalize: "false"',
        '            self_play:  # later',
        '                window: 5',
      ),
    );
    expect(await fix()).toMatchObject({
      findings: [],
      text: saved(
        '        max_steps:  5e6  # long',
        '        network_settings:',
        '            normalize: false',
        '        self_play:  # later',
        '            window: 5',
      ),
    });
  });
});

describe('the demos of a config', () => {
  const tiny = specOf({ branches: [3] }, [imageSensor('Eye', 10)]);
  const channelsLast = withLayout(specOf({ branches: [3] }, [imageSensor('Eye', 20)]), 'hwc');

  test.each([
    ['sound', { 'd/a.demo': exported() }, []],
    ['missing', {}, ['7 error demo-missing']],
    ['only in a subfolder', { 'd/e/a.demo': exported() }, ['7 error demo-missing']],
    ['empty', { 'd/a.demo': '' }, ['7 error demo-unusable']],
    ['short', { 'd/a.demo': exported(specOf(), 5) }, ['7 warning demo-too-short']],
    ['mixed', { 'd/a.demo': exported(), 'd/b.demo': exported(tiny, 9) }, ['7 error mixed-specs']],
    ['too small an image', { 'd/a.demo': exported(tiny) }, ['2 error image-too-small']],
    ['laid out for 0.30', { 'd/a.demo': exported(channelsLast) }, ['7 warning demo-fault']],
    ['scaled for SAC', { 'd/a.demo': exported(specOf(), 40, 1) }, ['7 warning action-scale']],
    [
      'as Unity records',
      { 'd/a.demo': storeAsUnity(specOf(), healthyPlay(specOf(), [20, 20])) },
      ['7 warning late-actions', '7 warning action-scale'],
    ],
  ])('%s', async (_, demos, outline) => {
    expect((await check(cloning('d'), demos)).outline).toEqual(outline);
  });

  test('are found from the working folder, and not from the config', async () => {
    const files = { 'configs/c.yaml': cloning('a.demo'), 'configs/a.demo': exported() };
    const { folder, outline, fix } = await preflightOn(files);
    expect(outline).toEqual(['7 error demo-missing']);
    const { demo_path } = parse((await fix()).text).behaviors.Walker.behavioral_cloning;
    expect(demo_path).toBe(join(folder, 'configs', 'a.demo'));
    const unknown = await preflightOn(files, { workingFolder: undefined });
    expect(unknown.outline).toEqual(['7 warning demo-missing']);
  });

  test('are searched for at any depth when given from outside', async () => {
    const demos = { 'a.demo': exported(), 'more/deep/b.demo': exported(specOf(), 40, 1) };
    const given = async (demo: string) => (await check(cloning('a.demo'), demos, { demo })).outline;
    expect(await given('more')).toEqual(['1 warning action-scale']);
    expect(await given('a.demo')).toEqual([]);
    expect(await given('b.demo')).toEqual(['1 error demo-missing']);
  });

  test.each([
    ['walker', true],
    ['Walker2', false],
  ])('doubt the name %s, and may correct it: %s', async (name, fixable) => {
    const text = cloning('a.demo').replace('Walker', name);
    expect((await check(text, { 'a.demo': exported() })).findings).toMatchObject([
      { code: 'behavior-name', severity: 'warning', line: 2, fixable },
    ]);
  });

  test('are held against the game, with the remap', async () => {
    const [left, right] = [vectorSensor(3, 'Left'), vectorSensor(3, 'Right')];
    const demos = { 'a.demo': exported(specOf(undefined, [left, right])) };
    const against = (...sensors) =>
      check(cloning('a.demo'), demos, { environment: [specOf(undefined, sensors)] });
    expect((await against(left, right)).outline).toEqual([]);
    expect((await against(right, left)).outline).toEqual(['7 warning spec-mismatch']);
    expect((await against(right)).findings).toMatchObject([
      { severity: 'error', message: expect.stringContaining('To fit: Keep sensor 1.') },
    ]);
  });
});

describe('a flat config', () => {
  const flat = (isRecurrent: boolean) => `default:
  trainer: ppo
  batch_size: 1024
  sequence_length: 64  # steps
# the one that walks
Walker:
  batch_size: 32
  use_recurrent: ${isRecurrent}
  pretraining: {demo_path: a.demo}
`;

  test('is checked by its own lines', async () => {
    const demos = { 'a.demo': exported() };
    expect((await check(flat(false), demos)).outline).toEqual(['1 error old-config']);
    expect((await check(flat(true), demos)).outline).toContain('4 error sequence-too-long');
  });

  test('is converted with its comments', async () => {
    const { text, findings } = await (await check(flat(true), { 'a.demo': exported() })).fix();
    expect(findings).toEqual([]);
    expect(text).toMatch(/# the one that walks\n +Walker:.*32 {2}# steps/s);
    expect(parse(text).behaviors.Walker).toEqual({
      trainer_type: 'ppo',
      hyperparameters: { batch_size: 32 },
      network_settings: { memory: { sequence_length: 32 } },
      behavioral_cloning: { demo_path: 'a.demo' },
    });
  });
});
