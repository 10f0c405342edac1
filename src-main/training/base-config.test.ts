import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { temporaryFolder } from '../testing/folders.ts';
import { BaseConfig } from './base-config.ts';
import { generateConfig } from './generate-config.ts';
import type { Method } from './trainers.ts';

const DATASET = {
  spec: {
    name: 'Ball?team=0',
    sensors: [],
    actions: { continuous: 2, branches: [] },
    actionCounts: { continuous: 2, discrete: 0 },
    actionNames: [],
  },
  demoPath: '/new/démos',
  steps: 3000,
  hasRewards: true,
};

function read(text: string) {
  return BaseConfig.read(join(temporaryFolder({ 'base.yaml': text }), 'base.yaml'));
}

async function onBase(base: string, method: Method = 'both') {
  const { text, notes } = (await read(base)).withImitation(
    generateConfig([DATASET], 'ppo', method),
  );
  return { text, notes, behaviors: parse(text, { merge: true }).behaviors };
}

describe('a base config', () => {
  test('keeps every byte of its own, and the reward that it had by default', async () => {
    const head = '\ufeff# mine\r\nbehaviors:\r\n    Ball:\r\n        max_steps:   5e6  # long\r\n';
    const tail = '\r\n# the end\r\nenv_settings: { seed: 1 }\r\n';
    const { text, behaviors } = await onBase(head + tail);
    expect(text.startsWith(head) && text.endsWith(tail)).toBe(true);
    expect(text).not.toMatch(/[^\r]\n|é/);
    expect(Object.keys(behaviors.Ball.reward_signals)).toEqual(['extrinsic', 'gail']);
    expect(behaviors.Ball.behavioral_cloning.demo_path).toBe(DATASET.demoPath);
  });

  test('keeps its own imitation settings, and gets only the new demos', async () => {
    const base = (path: string) =>
      `behaviors:\n  Ball:\n    reward_signals:\n      gail:\n        demo_path: ${path} # here\n        strength: 0.5\n`;
    const { text } = await onBase(base('old.demo'), 'gail');
    expect(text).toBe(base('"/new/d\\U000000e9mos"'));
  });

  test('loses the method that was not asked for, and still has a reward', async () => {
    const { behaviors } = await onBase(
      'behaviors: {Ball: {reward_signals: {gail: {demo_path: a}}}}',
      'bc',
    );
    expect(Object.keys(behaviors.Ball.reward_signals)).toEqual(['extrinsic']);
    expect(behaviors.Ball.behavioral_cloning.demo_path).toBe(DATASET.demoPath);
  });

  test.each([
    'behaviors:\n  Ball: &a\n    reward_signals: {extrinsic: {}}\n  Other: *a\n',
    'behaviors:\n  Other: &a\n    reward_signals: {extrinsic: {}}\n  Ball: *a\n',
    'behaviors:\n  Other: &a\n    reward_signals: {extrinsic: {}}\n  Ball:\n    <<: *a\n',
    'behaviors:\n  Other:\n    reward_signals: &a\n      extrinsic: {}\n  Ball:\n    reward_signals: *a\n',
  ])('gives no demos to a behaviour that shares an anchor: %j', async (base) => {
    const { behaviors } = await onBase(base);
    expect(behaviors.Other).toEqual({ reward_signals: { extrinsic: {} } });
    expect(Object.keys(behaviors.Ball.reward_signals)).toEqual(['extrinsic', 'gail']);
  });

  test('says so when it lacks the behaviour', async () => {
    const { behaviors, notes } = await onBase('behaviors:\n  ball:\n    max_steps: 7\n');
    expect(Object.keys(behaviors)).toEqual(['ball', 'Ball']);
    expect(notes).toEqual([expect.stringContaining('no behaviour "Ball" (it has "ball")')]);
  });

  test('leaves default_settings in charge of a behaviour that it does not list', async () => {
    const { behaviors } = await onBase('default_settings:\n  max_steps: 7\n');
    expect(Object.keys(behaviors.Ball)).toEqual(['reward_signals', 'behavioral_cloning']);
  });

  test('names its trainer, and refuses demos scaled for another', async () => {
    const base = await read('default_settings: {trainer_type: sac}\nbehaviors: {Ball: {}}');
    expect(base.trainer).toBe('sac');
    expect(() => base.assertTrains('Ball', 'ppo')).toThrow('--trainer sac');
  });

  test('is refused with its line if the trainer could not read it', async () => {
    await expect(read('behaviors:\n\tBall: {}')).rejects.toThrow(/base\.yaml:2: There is a tab/);
  });
});
