import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { vectorSensor } from '../../src-main/sandbox/game.ts';
import { healthyPlay, specOf } from '../../src-main/testing/episodes.ts';
import { temporaryFolder } from '../../src-main/testing/folders.ts';
import { ISAAC_FILES } from '../../src-main/testing/rl-games-configs.ts';
import { storeAsUnity } from '../../src-main/testing/unity-files.ts';
import { retake, ROOT, startRetake } from '../support/cli.ts';

const GOOD = 'behaviors:\n  Walker:\n    max_steps: 5e6 # long\n';
const BAD = GOOD.replace('max_steps', 'max_step');
const demoOf = (spec = specOf()) => storeAsUnity(spec, healthyPlay(spec, [20, 20]));

describe('retake preflight', () => {
  it('reports on every config, whatever is wrong with one', async () => {
    const cwd = temporaryFolder({ 'good.yaml': GOOD, 'bad.yaml': BAD, 'a.demo': demoOf() });
    const args = ['preflight', 'gone.yaml', 'bad.yaml', 'good.yaml', '--json'];
    const { code, stdout } = await retake(args, { cwd });
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject([
      { path: 'gone.yaml', findings: [{ code: 'missing-file' }] },
      { findings: [{ code: 'unknown-key', severity: 'error', line: 3, fixable: true }] },
      { findings: [] },
    ]);
    expect(await retake(['preflight', 'good.yaml', '--demo', '.'], { cwd })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('line 1: warning late-actions'),
    });
  });

  it("writes a fixed copy, and over nobody's file", async () => {
    const cwd = temporaryFolder({ 'bad.yaml': BAD, 'mine.yaml': '# mine' });
    const fix = async (out: string) =>
      (await retake(['preflight', 'bad.yaml', '--fix', '--out', out], { cwd })).code;
    const outs = ['new/fixed.yaml', 'new/fixed.yaml', 'bad.yaml', 'mine.yaml'];
    const codes = [];
    for (const out of outs) codes.push(await fix(out));
    expect(codes).toEqual([0, 0, 1, 1]);
    expect(outs.map((out) => readFileSync(join(cwd, out), 'utf8'))).toEqual([
      GOOD,
      GOOD,
      BAD,
      '# mine',
    ]);
  });

  it('follows --set through a task to its train file', async () => {
    const args = ['preflight', 'task/Pole.yaml', '--set', 'numEnvs=256'];
    const { code, stdout } = await retake(args, { cwd: temporaryFolder(ISAAC_FILES) });
    expect(code).toBe(1);
    expect(stdout).toMatch(/PolePPO.yaml:26: error minibatch-size.*4096, or use 512/);
  });

  it('learns the name of the behaviour from a running game', async () => {
    const cwd = temporaryFolder({ 'good.yaml': GOOD });
    const waiting = startRetake(['preflight', 'good.yaml', '--port', 0, '--json'], { cwd });
    const [, port] = await waiting.printed(/on port (\d+)/);
    expect((await retake(['sandbox', 'ball', '--port', port])).code).toBe(0);
    expect(JSON.parse((await waiting.finished).stdout)[0].findings).toMatchObject([
      { code: 'behavior-name', severity: 'error', fix: 'Rename Walker to Ball' },
    ]);
  });

  it.each([
    'preflight a.yaml --fix',
    'preflight a.yaml --out b.yaml',
    'preflight a.yaml b.yaml --fix --out c.yaml',
    'preflight a.yaml --set numEnvs',
    'preflight a.yaml --live --against a.demo',
    'match a.demo',
  ])('takes "%s" for a wrong call', async (line) => {
    expect((await retake(line.split(' '), { cwd: temporaryFolder() })).code).toBe(2);
  });
});

describe('retake match', () => {
  it('gives a command after which the demo fits', async () => {
    const now = specOf({ continuous: 1 }, [vectorSensor(2), vectorSensor(1, 'Fuel')]);
    const cwd = temporaryFolder({ 'old.demo': demoOf(), 'now.demo': demoOf(now) });
    const match = (path: string) => retake(['match', path, '--against', 'now.demo'], { cwd });
    const { code, stdout } = await match('old.demo');
    expect(code).toBe(1);
    expect(stdout).toMatch(/Sensor 1 +│ none +│ 1 Fuel +│ differs/);
    const [, command] = /Remap with: retake (.*)/.exec(stdout);
    expect((await retake(command.split(' '), { cwd })).code).toBe(0);
    expect((await match('remapped')).code).toBe(0);
  });

  it('goes on past a file that is no demo', async () => {
    const cwd = temporaryFolder({ 'empty.demo': '' });
    const ball = join(ROOT, 'assets', 'samples', 'Ball expert.demo');
    const args = ['match', 'empty.demo', ball, '--against', ball, '--json'];
    const { code, stdout } = await retake(args, { cwd });
    expect([code, JSON.parse(stdout)]).toMatchObject([
      1,
      { matches: [{ verdict: 'fits' }], unreadable: [{ path: 'empty.demo' }] },
    ]);
  });
});
