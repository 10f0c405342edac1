import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { demosOf, PLAYS } from '../../src-main/testing/datasets.ts';
import { pairsOf, readDemo } from '../../src-main/testing/episodes.ts';
import { temporaryFolder } from '../../src-main/testing/folders.ts';
import { retake } from '../support/cli.ts';
import { decisionsOf, loadOfficially } from '../support/loader.ts';
import { TRAINER_ENV } from '../support/outside.ts';

const LOG = 'ray1;ray0;speed;gear;steer;crashed\n2;1;3;1;0,5;0\n5;4;6;0;-1;1\n';
const IMPORT = ['import', 'log.csv', '--out', 'car.demo'];
const MAPPING = [
  ...['--map', 'observation=ray*,speed', '--map', 'action=steer,gear', '--map', 'done=crashed'],
  ...['--branches', '3', '--decimal-comma'],
];
const PAIRS = [
  { observations: [[1, 2, 3]], action: [0.5, 1] },
  { observations: [[4, 5, 6]], action: [-1, 0] },
];

test('import asks for the columns that it cannot tell, and follows the answer', async () => {
  const cwd = temporaryFolder({ 'log.csv': LOG });
  expect(await retake(IMPORT, { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/log\.csv: No column's name.*--map observation=/),
  });
  const { stdout } = await retake([...IMPORT, ...MAPPING, '--json'], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({
    status: 'written',
    columns: { observation: ['ray0', 'ray1', 'speed'] },
    spec: { actions: { continuous: 1, branches: [3] } },
  });
  expect(pairsOf(readDemo(readFileSync(join(cwd, 'car.demo'))).episodes)).toEqual(PAIRS);
});

test.runIf(TRAINER_ENV)('the official loader reads an imported log', async () => {
  const cwd = temporaryFolder({ 'log.csv': LOG });
  await retake([...IMPORT, ...MAPPING], { cwd });
  const [loaded] = await loadOfficially(join(cwd, 'car.demo'));
  expect(decisionsOf(loaded!)).toMatchObject(PAIRS);
});

test.each([
  [[...IMPORT, '--map', 'speed=x']],
  [[...IMPORT, '--branches', '3,none']],
  [['export', 'demos', '--out', 'out', '--format', 'npz', '--trainer', 'sac']],
])('%j is a wrong call', async (args) => {
  const cwd = temporaryFolder({ 'log.csv': LOG, ...demosOf({ Image: PLAYS.Image }) });
  expect((await retake(args, { cwd })).code).toBe(2);
});
