import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { healthyPlay, specOf } from '../../src-main/testing/episodes.ts';
import { demosIn, temporaryFolder } from '../../src-main/testing/folders.ts';
import { storeAsUnity } from '../../src-main/testing/unity-files.ts';
import { retake } from '../support/cli.ts';
import { CAN_MOUNT, smallDisk } from '../support/small-disk.ts';

const spec = specOf();
const demo = (steps: number) => storeAsUnity(spec, healthyPlay(spec, [steps]));
const STACK_TRACE = /\n\s+at .*:\d+:\d+/;

describe('the command line', () => {
  it('prints one JSON document, with an error for what it cannot read', async () => {
    const cwd = temporaryFolder({ 'a.demo': demo(3), 'b.demo': 'text' });
    const { code, stdout } = await retake(['info', '.', '--json'], { cwd });
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toEqual([
      {
        path: 'a.demo',
        behavior: 'Walker?team=0',
        records: 4,
        episodes: 1,
        rewardSum: 1.5,
        observations: [{ name: 'VectorSensor_size3', shape: [3] }],
        actions: { continuous: 2, branches: [] },
      },
      { path: 'b.demo', error: expect.stringContaining('a text file') },
    ]);
  });

  it.each([
    [['check', 'a.demo'], 0],
    [['repair', 'a.demo', '--out', 'out'], 0],
    [['export', 'a.demo', '--out', 'out', '--trainer', 'sac'], 0],
    [['--help'], 0],
    [['check', 'a.demo', 'missing.demo'], 1],
    [['check', 'nothing'], 1],
    [['repair', 'a.demo', '--out', 'a.demo'], 1],
    [['export', 'empty.demo', '--out', 'out'], 1],
    [['serve', 'missing'], 1],
    [[], 2],
    [['repair', 'a.demo'], 2],
    [['repair', 'a.demo', '--out', 'out', '--target', '2'], 2],
    [['repair', 'a.demo', '--out', 'out', '--fix', 'zero-actions=shift'], 2],
    [['record', '--out', 'r.demo', '--episodes', '1', '--steps', '1'], 2],
    [['sandbox', 'chess'], 2],
  ])('%j exits with %i and no stack trace', async (args, expected) => {
    const cwd = temporaryFolder({ 'a.demo': demo(3), 'empty.demo': '', 'nothing/notes.txt': '' });
    const { code, stdout, stderr } = await retake(args, { cwd });
    expect(code).toBe(expected);
    expect(stdout + stderr).not.toMatch(STACK_TRACE);
    expect(stdout + stderr).not.toContain('unexpectedly');
    expect(readFileSync(join(cwd, 'a.demo'))).toEqual(demo(3));
  });

  it('lets no name from a file steer the terminal', async () => {
    const sly = { ...spec, name: '\x1b[2JWalker' };
    const cwd = temporaryFolder({ 'a.demo': storeAsUnity(sly, healthyPlay(sly, [3])) });
    expect((await retake(['info', 'a.demo'], { cwd })).stdout).not.toContain('\x1b');
  });
});

describe('a batch on a small disk', () => {
  const long = demo(20_000);

  it.runIf(CAN_MOUNT)('says that the disk is full, and still writes what fits', async () => {
    const cwd = temporaryFolder({ 'in/large.demo': long, 'in/small.demo': demo(3) });
    mkdirSync(join(cwd, 'out'));
    onTestFinished(smallDisk(join(cwd, 'out'), '256k').unmount);
    await retake(['repair', 'in/small.demo', '--out', 'out'], { cwd });
    const { code, stdout } = await retake(['repair', 'in', '--out', 'out'], { cwd });
    expect(code).toBe(1);
    expect(stdout).toContain('The disk is full');
    expect(demosIn(join(cwd, 'out'))).toEqual(['small.demo']);
  });
});
