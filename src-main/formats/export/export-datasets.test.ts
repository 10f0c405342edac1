import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inlineRunner } from '../../library/runner.ts';
import { findSources } from '../../library/sources.ts';
import { imageSensor } from '../../sandbox/game.ts';
import { demosOf, playOf, PLAYS, withModelSteps } from '../../testing/datasets.ts';
import { specOf, toRecording, writeDemo } from '../../testing/episodes.ts';
import { contentsOf, temporaryFolder } from '../../testing/folders.ts';
import { DATASET_FORMATS, type DatasetFormat } from '../names.ts';
import { exportDatasets, type DatasetContext } from './export-datasets.ts';

const { Image, Hybrid } = PLAYS;
const Walker = playOf('Walker', specOf());

function project(files: Record<string, Uint8Array | string>) {
  const folder = temporaryFolder(files);
  const out = join(folder, 'out');
  return {
    folder,
    out,
    outputs: () => Object.keys(contentsOf(out)).filter((name) => !name.startsWith('.retake')),
    async run(
      format: DatasetFormat,
      { dryRun = false, ...context }: Partial<DatasetContext> & { dryRun?: boolean } = {},
    ) {
      const sources = await findSources([join(folder, 'demos')]);
      const report = await exportDatasets(
        sources,
        { out, format, dryRun },
        { ...context, runner: inlineRunner },
      );
      return { ...report, statuses: report.files.map(({ status }) => status) };
    },
  };
}

describe.each(DATASET_FORMATS)('%s', (format) => {
  test('a second run changes nothing, and a third restores a missing file as it was', async () => {
    const { out, outputs, run } = project(demosOf({ Hybrid }));
    expect((await run(format)).statuses).toEqual(['written']);
    const first = contentsOf(out);
    expect((await run(format)).statuses).toEqual(['up-to-date']);
    expect(contentsOf(out)).toEqual(first);
    rmSync(join(out, outputs()[0]!));
    expect((await run(format)).statuses).toEqual(['written']);
    expect(contentsOf(out)).toEqual(first);
  });

  test('a dataset that held a source which is gone is set aside whole', async () => {
    const { folder, out, outputs, run } = project(demosOf({ Walker, Twin: Walker, Image }));
    await run(format);
    const before = outputs().map((name) => [name, contentsOf(out)[name]]);
    for (const name of ['Twin', 'Image']) rmSync(join(folder, 'demos', `${name}.demo`));
    const { notes } = await run(format);
    const fresh = project(demosOf({ Walker }));
    await fresh.run(format);
    expect(outputs()).toEqual(fresh.outputs());
    const backups = notes.map((note) => contentsOf(/moved to "(.*)"/.exec(note)![1]!));
    expect(Object.assign({}, ...backups)).toEqual(Object.fromEntries(before));
  });

  test('one whose sources are only left out of a run is removed, with a note', async () => {
    const { folder, out, run } = project(demosOf({ Walker, Image }));
    await run(format);
    const sources = await findSources([join(folder, 'demos', 'Walker.demo')]);
    const { notes } = await exportDatasets(sources, { out, format }, { runner: inlineRunner });
    expect(notes).toEqual(['Removed, as left over from an earlier run: "Image".']);
    expect(Object.keys(contentsOf(out)).join()).not.toContain('Image');
  });

  test('a dataset that someone changed is left as it is', async () => {
    const { out, outputs, run } = project(demosOf({ Walker }));
    await run(format);
    writeFileSync(join(out, outputs()[0]!), 'mine');
    const before = contentsOf(out);
    const { files } = await run(format);
    expect(files).toMatchObject([{ status: 'failed' }]);
    expect(files[0]!.findings[0]!.code).toBe('output-taken');
    expect(contentsOf(out)).toEqual(before);
  });
});

test('datasets of one size are set aside apart, also where a source is only cut short', async () => {
  const [a, b, c] = [1, 2, 3].map((reward) =>
    writeDemo(
      toRecording(
        Walker.spec,
        Walker.episodes.map(({ frames, end }) => ({
          end,
          frames: frames.map((frame) => ({ ...frame, reward })),
        })),
      ),
    ),
  );
  const { folder, out, run } = project({ 'demos/a.demo': a });
  await run('minari');
  rmSync(join(folder, 'demos/a.demo'));
  writeFileSync(join(folder, 'demos/b.demo'), b);
  await run('minari');
  writeFileSync(join(folder, 'demos/b.demo'), c.subarray(0, -50));
  await run('minari');
  expect(readdirSync(join(out, '.retake')).filter((name) => name.endsWith('.bak'))).toHaveLength(2);
});

test('demos of one behaviour and spec share a dataset, and a bad file stops nothing', async () => {
  const wider = playOf('Walker', specOf({ continuous: 3 }), [4]);
  const { run } = project({
    ...demosOf({ a: Walker, b: Walker, c: wider }),
    'demos/d.demo': 'text',
  });
  const { datasets, statuses } = await run('npz');
  expect(statuses).toEqual(['written', 'written', 'written', 'failed']);
  expect(datasets).toMatchObject([
    { name: 'Walker', episodes: 8, steps: 44 },
    { name: 'Walker-2', episodes: 1, steps: 4 },
  ]);
});

test('actions that were scaled for PPO come out in true units', async () => {
  const scaled = project({
    'demos/Walker.demo': writeDemo(toRecording(Walker.spec, Walker.episodes), 3),
  });
  const plain = project(demosOf({ Walker }));
  for (const { run } of [scaled, plain]) await run('csv');
  expect(contentsOf(scaled.out)['Walker.csv']).toEqual(contentsOf(plain.out)['Walker.csv']);
});

test("a model's steps are left out unasked", async () => {
  const Shared = withModelSteps(playOf('Shared', specOf(), [5, 9]), 2);
  const { datasets } = await project(demosOf({ Shared })).run('npz');
  expect(datasets).toMatchObject([{ episodes: 2, steps: 10 }]);
});

test('stand-ins and what the format cannot hold are told before anything is written', async () => {
  const { out, run } = project(demosOf({ Hybrid }));
  const told: unknown[] = [];
  await run('imitation', {
    onPlanned: (dataset) => told.push(dataset, existsSync(join(out, 'Hybrid'))),
  });
  expect(told).toMatchObject([
    {
      standIns: { observations: 1, rewards: 1 },
      notes: [
        /1 final observation\. The last one recorded/,
        /1 reward\. 0 stands in/,
        /stops within 1 episode/,
        /"Colour" \(3x4x5\) at \[0:60\], "Grey" \(1x4x5\) at \[60:80\]/,
        /hybrid action is one vector/,
        /no place for them: action masks/,
        /no flag for truncation/,
        /allow_variable_horizon/,
      ].map((note) => expect.stringMatching(note)),
    },
    false,
  ]);
});

test('a dry run says as much as a real one, and writes nothing', async () => {
  const { out, run } = project(demosOf({ Hybrid }));
  const dry = await run('rllib', { dryRun: true });
  expect(dry.statuses).toEqual(['planned']);
  expect(existsSync(out)).toBe(false);
  expect(dry.datasets).toEqual((await run('rllib')).datasets);
});

test('CSV refuses a large picture, and takes the other behaviours', async () => {
  const Camera = playOf('Camera', specOf({ continuous: 1 }, [imageSensor('Eye', 84)]), [2]);
  const { outputs, run } = project(demosOf({ Camera, Walker }));
  const { files } = await run('csv');
  expect(files[0]!.findings[0]).toMatchObject({
    code: 'format-cannot-hold',
    message: expect.stringMatching(/21,174 columns.*npz or Minari/),
  });
  expect(outputs()).toEqual(['Walker.csv', 'Walker.retake.json']);
});

test('a cancelled run leaves no part of a dataset', async () => {
  const { out, run } = project(demosOf({ Walker }));
  const controller = new AbortController();
  const report = await run('minari', {
    signal: controller.signal,
    onPlanned: () => controller.abort(),
  });
  expect(report).toMatchObject({ wasCancelled: true, datasets: [], files: [] });
  expect(readdirSync(out)).toEqual([]);
});

test('names from a file stay out of paths and formulas', async () => {
  const sensors = ['=1+1,"x"', '../up'].map((name) => ({ ...Walker.spec.sensors[0]!, name }));
  const { out, outputs, run } = project(
    demosOf({ a: playOf('../../x', specOf({ continuous: 1 }, sensors)) }),
  );
  await run('csv');
  expect(outputs()).toEqual(['_x.csv', '_x.retake.json']);
  expect(String(contentsOf(out)['_x.csv']).split('\n')[0]).toMatch(/^[\w.,]+$/);
});
