import { createHash } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { randomLcg } from 'd3-random';
import { expect, test, vi } from 'vitest';
import { healthyPlay, specOf } from '../../src-main/testing/episodes.ts';
import { contentsOf, temporaryFolder } from '../../src-main/testing/folders.ts';
import { storeAsUnity } from '../../src-main/testing/unity-files.ts';
import { retake, startRetake } from '../support/cli.ts';

const KILLS = Number(process.env.RETAKE_KILLS ?? 3);
const demo = storeAsUnity(specOf(), healthyPlay(specOf(), new Array(40).fill(100)));
const log = ['obs,action,reward', ...Array.from({ length: 30_000 }, (_, row) => `${row},0.5,1`)];
const SOURCES = {
  'in/log.csv': log.join('\n'),
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`in/${index}.demo`, demo])),
};

/** Less the ledger and scratch files, which are hidden, and the reports, which differ by run. */
function outputsIn(folder: string) {
  const files = Object.entries(existsSync(folder) ? contentsOf(folder) : {});
  const outputs = files.filter(([name]) => !/(^|\/)\.|report/.test(name));
  return Object.fromEntries(outputs.map(([name, bytes]) => [name, hash(bytes)]));
}

const hash = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

test.each([
  'repair in --out out',
  'export in --out out',
  'edit in --keep-best 30 --out out',
  'merge in --out out/all.demo',
  'split in --validation 0.2 --out out',
  'import in/log.csv --out out/log.demo',
  ...['minari', 'imitation', 'rllib', 'npz', 'csv'].map(
    (format) => `export in --format ${format} --out out`,
  ),
])('"%s", killed at any moment, leaves only whole files, and then finishes', async (line) => {
  const cwd = temporaryFolder(SOURCES);
  const [args, out] = [line.split(' '), join(cwd, 'out')];
  const sources = outputsIn(join(cwd, 'in'));
  const began = performance.now();
  expect((await retake(args, { cwd })).code).toBe(0);
  const duration = performance.now() - began;
  const whole = outputsIn(out);
  expect(whole).not.toEqual({});

  const random = randomLcg(line.length / 100);
  for (let kill = 0; kill < KILLS; kill++) {
    rmSync(out, { recursive: true });
    const { child, finished } = startRetake(args, { cwd });
    // From its first write on; the first time, at once.
    await vi.waitUntil(() => existsSync(out), { interval: 1, timeout: 60_000 });
    await sleep(kill === 0 ? 0 : 0.6 * duration * random());
    child.kill('SIGKILL');
    await finished;
    expect(whole).toMatchObject(outputsIn(out));

    expect((await retake(args, { cwd })).code).toBe(0);
    expect(outputsIn(out)).toEqual(whole);
    expect(Object.keys(contentsOf(out)).filter((path) => path.includes('partial'))).toEqual([]);
  }
  expect(outputsIn(join(cwd, 'in'))).toEqual(sources);
});
