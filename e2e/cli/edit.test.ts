import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sourceOf } from '../../src-main/demo/byte-source.ts';
import type { BehaviorSpec } from '../../src-main/demo/model.ts';
import { withLayout } from '../../src-main/demo/spec.ts';
import { surveyDemo } from '../../src-main/demo/survey.ts';
import { DemoWriter } from '../../src-main/demo/writer.ts';
import { imageSensor, vectorSensor } from '../../src-main/sandbox/game.ts';
import { CAMERAS, noisyPngs } from '../../src-main/testing/cameras.ts';
import {
  collectBytes,
  healthyPlay,
  pairsOf,
  readDemo,
  specOf,
  toRecording,
  writeDemo,
} from '../../src-main/testing/episodes.ts';
import { contentsOf, demosIn, temporaryFolder } from '../../src-main/testing/folders.ts';
import { storeAsUnity } from '../../src-main/testing/unity-files.ts';
import { retake } from '../support/cli.ts';
import { decisionsOf, loadOfficially } from '../support/loader.ts';
import { TRAINER_ENV } from '../support/outside.ts';

const spec = specOf();
const play = healthyPlay(spec, [4, 2, 6, 3, 5, 7]);
const demo = (own: BehaviorSpec, lengths: number[]) =>
  writeDemo(toRecording(own, healthyPlay(own, lengths)));
const demoOf = (episodes: typeof play, scale = 1) => writeDemo(toRecording(spec, episodes), scale);

/** A folder to run in. Arguments are given as one line. */
function workspace(files: Record<string, Uint8Array | string>) {
  const cwd = temporaryFolder(files);
  const bytes = (name: string) => readFileSync(join(cwd, name));
  return {
    cwd,
    run: (line: string) => retake(line.split(' '), { cwd }),
    read: (name: string) => readDemo(bytes(name)),
    stamp: (name: string) => surveyDemo(sourceOf(bytes(name))).stamp,
    has: (name: string) => existsSync(join(cwd, name)),
  };
}

describe('edit', () => {
  test('applies flags in their order, to a repaired copy', async () => {
    const source = storeAsUnity(spec, play);
    const { cwd, run, read } = workspace({ 'a.demo': source });
    const { code } = await run(
      'edit a.demo --out out --drop-episodes 6 --keep-best 2 --rename Runner',
    );
    expect(code).toBe(0);
    expect(read('out/a.demo').spec.name).toBe('Runner?team=0');
    expect(pairsOf(read('out/a.demo').episodes)).toEqual(pairsOf([play[2]!, play[4]!]));
    expect(contentsOf(cwd)['a.demo']).toEqual(Buffer.from(source));
  });

  test('applies a saved list to a folder, past a file that it does not fit', async () => {
    const { cwd, run, read } = workspace({
      'in/a.demo': demoOf(play),
      'in/deep/b.demo': demoOf(play.slice(0, 2)),
      'in/narrow.demo': demo(specOf(undefined, [vectorSensor(1)]), [3]),
    });
    await run(
      'edit in/a.demo --out first --keep-length 4 --select-channels 0:2,0 --save list.json',
    );
    const { code, stdout } = await run('edit in --out out --edits list.json');
    expect(code).toBe(1);
    expect(stdout).toMatch(/narrow\.demo\n.*edit-misfit.*there is no channel 2/);
    expect(demosIn(join(cwd, 'out'))).toEqual(['a.demo', 'deep/b.demo']);
    expect(read('out/a.demo')).toEqual(read('first/a.demo'));
    expect((await run('edit in/a.demo --out first --trim 1 --save list.json')).stderr).toContain(
      'left alone',
    );
  });

  test('skips what is up to date, follows a change of edits, and leaves no stale copy', async () => {
    const { run, read, has } = workspace({ 'a.demo': demoOf(play) });
    await run('edit a.demo --out out --keep-best 2');
    expect((await run('edit a.demo --out out --keep-best 2')).stdout).toContain('1 up-to-date');
    await run('edit a.demo --out out --keep-best 3');
    expect(read('out/a.demo').episodes).toHaveLength(3);
    expect((await run('edit a.demo --out out --keep-return 99')).stdout).toContain('1 left-out');
    expect(has('out/a.demo')).toBe(false);
  });

  test('reports padding', async () => {
    const { cwd, run } = workspace({ 'a.demo': demoOf(play) });
    const { stdout } = await run('edit a.demo --out out --pad-channels 0:2');
    expect(stdout).toMatch(/warning padded-values.*Pad sensor 0 with 2 channels/);
    expect(readFileSync(join(cwd, 'out/retake-report.html'), 'utf8')).toContain('never recorded');
  });
});

test.each([
  ['edit a.demo --out out', 'Give an edit'],
  ['edit a.demo --out out --scale-rewards 0,5', '--scale-rewards 0,5: "factor" must be a number'],
  ['edit a.demo --out out --resize 0:64', 'It takes sensor:width:height'],
  ['edit a.demo --out b.demo --trim 1', '--out is a folder'],
  ['merge a.demo --out out', 'must end in ".demo"'],
  ['split a.demo --out out', 'Give --validation, --parts or --episodes'],
  ['split a.demo --out out --validation 20', 'between 0 and 1'],
  ['split a.demo --out out --parts 2 --episodes 2', 'cannot be used with'],
])('"%s" is a wrong call', async (line, message) => {
  const { run, has } = workspace({ 'a.demo': demoOf(play) });
  expect(await run(line)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(has('out')).toBe(false);
});

describe('merge', () => {
  test('gives true actions, whether a source was late or scaled', async () => {
    const { run, read, stamp } = workspace({
      'in/a.demo': storeAsUnity(spec, play.slice(0, 3)),
      'in/b.demo': demoOf(play.slice(3), 3),
    });
    expect(await run('merge in --out all.demo')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('all.demo: 27 steps in 6 episodes.'),
    });
    expect(pairsOf(read('all.demo').episodes)).toEqual(pairsOf(play));
    expect(stamp('all.demo')).toMatchObject({ pairing: 'verified', actionScale: 1 });
    await run('repair all.demo --out again');
    expect(read('again/all.demo')).toEqual(read('all.demo'));
  });

  test('stays in doubt about timing if one source is', async () => {
    const doubtful = collectBytes((sink) => {
      const writer = new DemoWriter(
        sink,
        spec,
        { pairing: 'unverified', actionScale: 1, source: 'script.demo' },
        '',
      );
      for (const chunk of toRecording(spec, play).chunks) writer.write(chunk);
      writer.close();
    });
    const { run, stamp } = workspace({
      'a.demo': storeAsUnity(spec, play),
      'b.demo': doubtful,
    });
    await run('merge a.demo b.demo --out all.demo');
    expect(stamp('all.demo')).toEqual({
      pairing: 'unverified',
      actionScale: 1,
      source: 'script.demo',
    });
  });

  test('names a difference and writes nothing, until the remap is asked for', async () => {
    const { run, read, has } = workspace({
      'in/a.demo': demoOf(play),
      'in/longer.demo': demo(specOf(undefined, [vectorSensor(5)]), [2]),
    });
    const refused = await run('merge in --out all.demo');
    expect(refused.code).toBe(1);
    expect(refused.stdout).toMatch(/observations 5 against 3\. --remap would: Keep channels 0-2/);
    expect(has('all.demo')).toBe(false);
    expect((await run('merge in --out all.demo --remap')).code).toBe(0);
    expect(read('all.demo').episodes.at(-1)!.frames[0]!.observations).toEqual([[1, 1.25, 1.5]]);

    const widened = 'merge in --out wide.demo --like in/longer.demo';
    expect(await run(`${widened} --remap`)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('--pad would'),
    });
    expect(await run(`${widened} --pad`)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('padded-values'),
    });
    expect(read('wide.demo').episodes[0]!.frames[0]!.observations).toEqual([[1, 1.25, 1.5, 0, 0]]);
  });

  test('never takes in its own earlier output, and never replaces a source or a stranger', async () => {
    const { cwd, run, read } = workspace({ 'in/a.demo': demoOf(play), 'theirs.demo': 'mine' });
    await run('merge in --out in/all.demo');
    expect((await run('merge in --out in/all.demo')).stdout).toContain('1 up-to-date');
    expect(read('in/all.demo').episodes).toHaveLength(play.length);
    const before = contentsOf(cwd);
    for (const line of [
      'in --out in/a.demo',
      'in/all.demo in/a.demo --out in/all.demo',
      'in --out theirs.demo',
    ]) {
      expect(await run(`merge ${line}`)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('left alone'),
      });
    }
    expect(contentsOf(cwd)).toEqual(before);
  });

  test('never replaces what another command wrote', async () => {
    const { cwd, run } = workspace({ 'in/a.demo': demoOf(play), 'b.demo': demo(spec, [3]) });
    await run('repair in --out fixed');
    const before = contentsOf(cwd);
    for (const sources of ['b.demo', 'fixed b.demo', 'in b.demo', '.'])
      expect((await run(`merge ${sources} --out fixed/a.demo`)).stderr).toContain('left alone');
    expect(contentsOf(cwd)).toEqual(before);
  });

  test('never replaces a merge that holds what this one lacks', async () => {
    const { cwd, run, read } = workspace({
      'in/a.demo': demoOf(play),
      'in/b.demo': demo(spec, [3]),
    });
    await run('merge in --out in/all.demo');
    expect((await run('merge in/b.demo in/typo.demo --out in/all.demo')).stderr).toContain(
      'left alone',
    );
    rmSync(join(cwd, 'in/a.demo'));
    expect((await run('merge in --out in/all.demo')).stderr).toContain('holds "a.demo"');
    expect(read('in/all.demo').episodes).toHaveLength(play.length + 1);
  });

  test('takes no episode twice when a folder also holds its repaired copy', async () => {
    const { cwd, run, read } = workspace({ 'in/a.demo': demoOf(play) });
    await run('repair in --out in/fixed');
    await run('merge in --out all.demo');
    expect(read('all.demo').episodes).toEqual(play);
    await run('export in --out out');
    expect(demosIn(join(cwd, 'out'))).toEqual(['demos/a.demo']);
  });

  test('goes on past an unreadable file, and a dry run writes nothing', async () => {
    const { cwd, run, read } = workspace({ 'in/a.demo': demoOf(play), 'in/empty.demo': '' });
    const { merged } = JSON.parse((await run('merge in --out all.demo --dry-run --json')).stdout);
    expect([merged, Object.keys(contentsOf(cwd))]).toEqual([
      { steps: 27, episodes: 6 },
      ['in/a.demo', 'in/empty.demo'],
    ]);
    expect((await run('merge in --out all.demo')).code).toBe(1);
    expect(read('all.demo').episodes).toEqual(play);
  });
});

describe('split', () => {
  test('divides by episode, with true actions, and removes the parts of an earlier split', async () => {
    const { cwd, run, read, stamp } = workspace({ 'a.demo': demoOf(play, 3) });
    await run('split a.demo --out out --parts 4');
    const parts = demosIn(join(cwd, 'out')).map((name) => read(`out/${name}`).episodes);
    expect([parts.length, parts.flat()]).toEqual([4, play]);
    await run('split a.demo --out out --episodes 4');
    expect(demosIn(join(cwd, 'out'))).toEqual(['a-1.demo', 'a-2.demo']);
    expect(read('out/a-2.demo').episodes).toEqual(play.slice(4));
    expect(stamp('out/a-2.demo')).toMatchObject({ pairing: 'recorded', actionScale: 1 });
  });

  test('holds out whole episodes from all files together, by the seed', async () => {
    const { cwd, run, read } = workspace(
      Object.fromEntries(play.map((episode, index) => [`in/${index}.demo`, demoOf([episode])])),
    );
    const draw = async (seed: number) => {
      await run(`split in --out out --validation 0.34 --seed ${seed}`);
      return demosIn(join(cwd, 'out'));
    };
    const names = await draw(1);
    expect(names.filter((name) => name.startsWith('validation/'))).toHaveLength(2);
    for (const name of names)
      expect(read(`out/${name}`).episodes).toEqual([play[Number(name.at(-6))]]);
    const others = await draw(2);
    expect(others).not.toEqual(names);
    expect(others).toHaveLength(play.length);
    expect(await draw(1)).toEqual(names);
  });

  test('says what to do with one long episode, across chunks', async () => {
    const { run, read } = workspace({ 'a.demo': demo(spec, [9000]) });
    expect(await run('split a.demo --out out --validation 0.3')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--split-every'),
    });
    await run('split a.demo --out out --validation 0.3 --split-every 3000');
    const sizes = ['train', 'validation'].map(
      (set) => pairsOf(read(`out/${set}/a.demo`).episodes).length,
    );
    expect(sizes).toEqual([6000, 3000]);
  });
});

test('--target lays out the images of every command, whatever each source declared', async () => {
  const visual = specOf(undefined, [imageSensor('Camera', 4)]);
  const { cwd, run, read } = workspace({ 'a.demo': demo(visual, [2, 2]) });
  writeFileSync(
    join(cwd, 'b.demo'),
    writeDemo(toRecording(withLayout(visual, 'hwc'), healthyPlay(visual, [3]))),
  );
  await run('edit a.demo --out out --target 0.30 --resize 0:2:5');
  await run('merge a.demo b.demo --out all.demo --target 0.30');
  await run('split a.demo --out parts --parts 2 --target 0.30');
  const shapes = ['out/a.demo', 'all.demo', 'parts/a-1.demo'].map(
    (name) => read(name).spec.sensors[0]!.shape,
  );
  expect(shapes).toEqual([
    [5, 2, 3],
    [4, 4, 3],
    [4, 4, 3],
  ]);
});

test.skipIf(!TRAINER_ENV)(
  'the official loader gives the edited values, and loads merged and split files',
  async () => {
    const rich = specOf({ continuous: 1, branches: [3] }, [...CAMERAS, vectorSensor(2)]);
    const episodes = healthyPlay(rich, [3, 2]).map(({ frames, end }, episode) => ({
      end,
      frames: frames.map((frame, step) => ({
        ...frame,
        observations: [
          ...CAMERAS.map((camera, index) => noisyPngs(camera, 100 * episode + 10 * step + index)),
          frame.observations.at(-1)!,
        ],
      })),
    }));
    const { cwd, run } = workspace({ 'a.demo': writeDemo(toRecording(rich, episodes)) });
    const edits = [
      '--grey 0 --restack 1:2 --select-channels 2:4,0 --resize 3:1:1 --restack 4:1:2 --restack 5:2',
      '--map-branch 0:0,3,1 --scale-rewards 2',
    ];
    await run(`edit a.demo --out out ${edits.join(' ')}`);
    await run('merge a.demo out/a.demo --out all.demo --like out/a.demo --remap');
    await run('split a.demo --out sets --validation 0.5');
    const paths = ['a.demo', 'out/a.demo', 'all.demo', 'sets/train', 'sets/validation'];
    const [source, edited, merged, ...sets] = await loadOfficially(
      ...paths.map((path) => join(cwd, path)),
    );

    expect(edited).toMatchObject({
      shapes: [[1, 4, 5], [2, 4, 5], [2, 4, 5], [2, 1, 1], [4, 4, 5], [4]],
      branches: [4],
    });
    const [first, second] = decisionsOf(source!);
    const area = 20;
    const plane = (sensor: number, channel: number) =>
      second!.observations[sensor]!.slice(channel * area, (channel + 1) * area);
    const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
    const expected = [
      plane(0, 0).map((red, pixel) => mean([red, plane(0, 1)[pixel]!, plane(0, 2)[pixel]!])),
      [...first!.observations[1]!, ...plane(1, 0)],
      [...plane(2, 4), ...plane(2, 0)],
      [mean(plane(3, 0)), mean(plane(3, 1))],
      second!.observations[4]!.slice(4 * area),
      [...first!.observations[5]!, ...second!.observations[5]!],
    ];
    expect(decisionsOf(edited!)[1]).toEqual({
      observations: expected.map((values) => values.map((value) => expect.closeTo(value, 2.8))),
      action: [second!.action[0], [0, 3, 1][second!.action[1]!]],
      reward: 2 * second!.reward,
      done: false,
    });
    expect(merged).toMatchObject({ shapes: edited!.shapes, branches: [4] });
    expect(decisionsOf(merged!)).toHaveLength(10);
    expect(sets.map((set) => decisionsOf(set).length).sort()).toEqual([2, 3]);
  },
);
