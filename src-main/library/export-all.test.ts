import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { sourceOf } from '../demo/byte-source.ts';
import { surveyDemo } from '../demo/survey.ts';
import { healthyPlay, readDemo, specOf } from '../testing/episodes.ts';
import { contentsOf, demosIn, temporaryFolder } from '../testing/folders.ts';
import { storeAsUnity } from '../testing/unity-files.ts';
import { exportAll } from './export-all.ts';
import { inlineRunner } from './runner.ts';
import { findSources } from './sources.ts';

const spec = specOf();
const demo = (steps: number, behavior = spec) =>
  storeAsUnity(behavior, healthyPlay(behavior, [steps]));
const configOf = (folder, name = 'out/config.yaml') =>
  parse(readFileSync(join(folder, name), 'utf8')).behaviors;

async function exportTo(folder, inputs, request = {}, out = 'out') {
  const sources = await findSources(inputs.map((input) => join(folder, input)));
  return exportAll(
    sources,
    { out: join(folder, out), trainer: 'ppo', ...request },
    { runner: inlineRunner },
  );
}

describe('exporting for ML-Agents', () => {
  it.each([
    ['ppo', 3],
    ['poca', 3],
    ['sac', 1],
  ])('scales actions for %s by %i, once', async (trainer, scale) => {
    const folder = temporaryFolder({ 'a.demo': demo(5) });
    await exportTo(folder, ['a.demo'], { trainer: 'ppo' }, 'first');
    await exportTo(folder, ['first/demos'], { trainer });
    const bytes = readFileSync(join(folder, 'out/demos/a.demo'));
    expect(surveyDemo(sourceOf(bytes)).stamp).toEqual({
      pairing: 'shifted',
      actionScale: scale,
      source: 'a.demo',
    });
    expect(readDemo(bytes).episodes).toEqual(healthyPlay(spec, [5]));
    expect(configOf(folder).Walker.trainer_type).toBe(trainer);
  });

  it('writes any name and path as ASCII text', async () => {
    const name = 'on: "é" #🙂';
    const folder = temporaryFolder({ 'a.demo': demo(5, { ...spec, name: `${name}?team=0` }) });
    await exportTo(folder, ['a.demo'], {}, 'ロボ');
    expect(readFileSync(join(folder, 'ロボ/config.yaml'), 'latin1')).toMatch(/^[\n -~]+$/);
    expect(configOf(folder, 'ロボ/config.yaml')[name].behavioral_cloning.demo_path).toBe(
      join(folder, 'ロボ/demos'),
    );
  });

  it('gives each spec a folder, and a second spec of one behaviour its own config', async () => {
    const folder = temporaryFolder({
      'in/a.demo': demo(9),
      'in/b.demo': demo(5, specOf({ continuous: 3 })),
      'in/c.demo': demo(4, { ...spec, name: '../Other?team=1' }),
    });
    const { commands } = await exportTo(folder, ['in']);
    expect(demosIn(join(folder, 'out'))).toEqual([
      'demos/Walker-2/b.demo',
      'demos/Walker/a.demo',
      'demos/_Other/c.demo',
    ]);
    expect(Object.keys(configOf(folder))).toEqual(['Walker', '../Other']);
    expect(Object.keys(configOf(folder, 'out/config-Walker-2.yaml'))).toEqual(['Walker']);
    expect(commands).toHaveLength(2);
  });

  it('refuses a file until its owner has settled it', async () => {
    const discrete = specOf({ branches: [3] });
    const tamper = (records) => records.with(2, { ...records[2], action: [-1] });
    const folder = temporaryFolder({
      'a.demo': storeAsUnity(discrete, healthyPlay(discrete, [5]), { tamper }),
    });
    expect((await exportTo(folder, ['a.demo'])).files).toMatchObject([{ status: 'failed' }]);
    expect(Object.keys(contentsOf(folder))).toEqual(['a.demo']);
    expect(
      (await exportTo(folder, ['a.demo'], { choices: { 'discrete-out-of-range': 'drop' } })).files,
    ).toMatchObject([{ status: 'written', lost: { steps: 1 } }]);
  });

  it('leaves no stale demo to be trained on, and names one that it may not remove', async () => {
    const folder = temporaryFolder({ 'x/a.demo': demo(3), 'y/a.demo': demo(4), 'b.demo': demo(5) });
    await exportTo(folder, ['x', 'y', 'b.demo']);
    appendFileSync(join(folder, 'out/demos/b.demo'), 'changed');
    const { notes } = await exportTo(folder, ['y']);
    expect(demosIn(join(folder, 'out'))).toEqual(['demos/a.demo', 'demos/b.demo']);
    expect(readDemo(readFileSync(join(folder, 'out/demos/a.demo'))).episodes).toEqual(
      healthyPlay(spec, [4]),
    );
    expect(notes).toEqual([
      expect.stringMatching(/^Removed.*"demos\/a-2.demo"/),
      expect.stringContaining('b.demo" is not part of this export'),
    ]);
  });

  it('sets aside the export of a source that can no longer be read', async () => {
    const folder = temporaryFolder({ 'in/a.demo': demo(3), 'in/b.demo': demo(4) });
    await exportTo(folder, ['in']);
    const exported = readFileSync(join(folder, 'out/demos/b.demo'));
    writeFileSync(join(folder, 'in/b.demo'), '');
    const { notes } = await exportTo(folder, ['in']);
    expect(demosIn(join(folder, 'out'))).toEqual(['demos/a.demo']);
    expect(readFileSync(/moved to "(.*)"/.exec(notes[0])[1])).toEqual(exported);
  });

  it("writes nothing beside someone else's config", async () => {
    const folder = temporaryFolder({ 'a.demo': demo(3), 'out/config.yaml': 'mine' });
    await expect(exportTo(folder, ['a.demo'])).rejects.toMatchObject({ code: 'output-taken' });
    expect(contentsOf(join(folder, 'out'))).toEqual({ 'config.yaml': Buffer.from('mine') });
  });
});
