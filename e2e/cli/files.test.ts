import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { healthyPlay, readDemo, specOf } from '../../src-main/testing/episodes.ts';
import { contentsOf, demosIn, temporaryFolder } from '../../src-main/testing/folders.ts';
import { storeAsUnity } from '../../src-main/testing/unity-files.ts';
import { retake, startRetake } from '../support/cli.ts';
import { CAN_MOUNT, smallDisk } from '../support/small-disk.ts';

const spec = specOf();
const demo = (steps: number) => storeAsUnity(spec, healthyPlay(spec, [steps]));
const STACK_TRACE = /\n\s+at /;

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

describe('an interrupted batch', () => {
  const long = demo(20_000);
  const files = Object.fromEntries(
    Array.from({ length: 24 }, (_, index) => [`in/${index}.demo`, long]),
  );

  it.each(['repair', 'export'])(
    '%s leaves no partial output when killed, and finishes when run again',
    async (command) => {
      const cwd = temporaryFolder(files);
      await retake([command, 'in/0.demo', '--out', 'reference'], { cwd });
      const [name] = demosIn(join(cwd, 'reference'));
      const expected = readDemo(readFileSync(join(cwd, 'reference', name))).episodes;

      const { child, finished } = startRetake([command, 'in', '--out', 'out'], { cwd });
      const isUnderWay = () => readdirSync(join(cwd, 'out'), { recursive: true }).length > 4;
      await vi.waitUntil(
        () => existsSync(join(cwd, 'out')) && (child.exitCode !== null || isUnderWay()),
        { interval: 2, timeout: 60_000 },
      );
      child.kill('SIGKILL');
      await finished;
      const survivors = contentsOf(join(cwd, 'out'));

      expect((await retake([command, 'in', '--out', 'out'], { cwd })).code).toBe(0);
      const outputs = contentsOf(join(cwd, 'out'));
      expect(demosIn(join(cwd, 'out'))).toHaveLength(24);
      expect(Object.keys(outputs).filter((path) => path.includes('partial'))).toEqual([]);
      for (const path of Object.keys(survivors).filter((path) => path.endsWith('.demo'))) {
        expect(survivors[path].equals(outputs[path]), path).toBe(true);
      }
      expect(readDemo(outputs[demosIn(join(cwd, 'out'))[0]]).episodes).toEqual(expected);
    },
  );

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
