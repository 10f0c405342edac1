import {
  chmodSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { healthyPlay, readDemo, specOf } from '../testing/episodes.ts';
import { contentsOf, demosIn, temporaryFolder } from '../testing/folders.ts';
import { storeAsUnity } from '../testing/unity-files.ts';
import { checkAll } from './check-all.ts';
import { findInputs } from './provenance.ts';
import { repairAll } from './repair-all.ts';
import { inlineRunner } from './runner.ts';
import { findSources } from './sources.ts';

const spec = specOf();
const demo = (steps: number, behavior = spec) =>
  storeAsUnity(behavior, healthyPlay(behavior, [steps]));
const stepsIn = (path) => readDemo(readFileSync(path)).episodes[0].frames.length - 1;
const statuses = ({ files }) => files.map(({ status }) => status);

async function repair(folder, inputs, out = 'out', request = {}, context = {}) {
  const sources = await findInputs(
    inputs.map((input) => join(folder, input)),
    join(folder, out),
  );
  return repairAll(
    sources,
    { out: join(folder, out), ...request },
    { runner: inlineRunner, ...context },
  );
}

describe('repairing a folder', () => {
  it('mirrors it, whatever the names, and goes on past bad files', async () => {
    const folder = temporaryFolder({
      'in/a b/ロボ ü.demo': demo(3),
      'in/LOUD.DEMO': demo(4),
      'in/.demo': demo(5),
      'in/empty.demo': '',
      'in/LOUD.DEMO.meta': 'fileFormatVersion: 2',
    });
    chmodSync(join(folder, 'in/LOUD.DEMO'), 0o444);
    const sources = contentsOf(join(folder, 'in'));
    const report = await repair(folder, ['in', 'missing.demo']);
    expect(demosIn(join(folder, 'out'))).toEqual(['.demo', 'LOUD.demo', 'a b/ロボ ü.demo']);
    expect(
      report.files
        .filter(({ status }) => status === 'failed')
        .map(({ findings }) => findings[0].code),
    ).toEqual(['empty-file', 'missing-file']);
    expect(contentsOf(join(folder, 'in'))).toEqual(sources);
  });

  it.skipIf(process.platform === 'win32')('visits each file once through link loops', async () => {
    const folder = temporaryFolder({ 'in/sub/a.demo': demo(3) });
    symlinkSync('..', join(folder, 'in/sub/up'));
    symlinkSync('sub', join(folder, 'in/alias'));
    symlinkSync('self.demo', join(folder, 'in/self.demo'));
    expect(statuses(await repair(folder, ['in']))).toEqual(['written', 'failed']);
    expect(demosIn(join(folder, 'out'))).toEqual(['sub/a.demo']);
  });

  it('does not feed on its own output inside the input', async () => {
    const folder = temporaryFolder({ 'in/a.demo': demo(3) });
    await repair(folder, ['in'], 'in/fixed');
    await repair(folder, ['in'], 'in/fixed');
    expect(demosIn(join(folder, 'in'))).toEqual(['a.demo', 'fixed/a.demo']);
  });

  it('never replaces a source', async () => {
    const folder = temporaryFolder({ 'in/a.demo': demo(3) });
    const { files } = await repair(folder, ['in'], 'in');
    expect(files[0].findings[0]).toMatchObject({
      code: 'output-taken',
      message: expect.stringContaining('is a source'),
    });
    expect(contentsOf(join(folder, 'in'))).toEqual({ 'a.demo': demo(3) });
  });

  it('gives sources of one name distinct outputs, in one run or several', async () => {
    const folder = temporaryFolder({
      'x/a.demo': demo(3),
      'y/A.demo': demo(4),
      'z/a.demo': demo(5),
    });
    await repair(folder, ['x', 'y']);
    await repair(folder, ['z']);
    await repair(folder, ['y']);
    const out = join(folder, 'out');
    expect(
      demosIn(out)
        .map((name) => stepsIn(join(out, name)))
        .sort(),
    ).toEqual([3, 4, 5]);
  });

  it('writes nothing in a dry run, yet says what would come of it', async () => {
    const folder = temporaryFolder({ 'in/a.demo': demo(3) });
    const { files } = await repair(folder, ['in'], 'out', { dryRun: true });
    expect(files).toMatchObject([{ status: 'planned', output: 'a.demo', after: { steps: 3 } }]);
    expect(Object.keys(contentsOf(folder))).toEqual(['in/a.demo']);
  });

  it('keeps text from files as text in the report', async () => {
    const name = process.platform === 'win32' ? 'a&b' : '<img src=x onerror=a&b>';
    const folder = temporaryFolder({ [`in/${name}.demo`]: demo(3) });
    await repair(folder, ['in']);
    const html = readFileSync(join(folder, 'out/retake-report.html'), 'utf8');
    expect(html).toContain('a&amp;b');
    expect(html).not.toContain('<img');
    expect(JSON.parse(readFileSync(join(folder, 'out/retake-report.json'), 'utf8'))).toMatchObject([
      { after: { steps: 3 } },
    ]);
  });
});

describe('repairing again', () => {
  it('touches nothing that is up to date, and redoes what changed', async () => {
    const folder = temporaryFolder({ 'in/a.demo': demo(3), 'in/b.demo': demo(4) });
    await repair(folder, ['in']);
    const [before, { ino }] = [contentsOf(folder), statSync(join(folder, 'out/a.demo'))];
    expect(statuses(await repair(folder, ['in']))).toEqual(['up-to-date', 'up-to-date']);
    expect(contentsOf(folder)).toEqual(before);

    writeFileSync(join(folder, 'in/b.demo'), demo(9));
    expect(statuses(await repair(folder, ['in']))).toEqual(['up-to-date', 'written']);
    expect(stepsIn(join(folder, 'out/b.demo'))).toBe(9);
    expect(statSync(join(folder, 'out/a.demo')).ino).toBe(ino);
  });

  it("leaves someone else's file, and an output that someone changed", async () => {
    const folder = temporaryFolder({
      'in/a.demo': demo(3),
      'in/b.demo': demo(4),
      'out/a.demo': 'mine',
    });
    expect(statuses(await repair(folder, ['in']))).toEqual(['failed', 'written']);
    writeFileSync(join(folder, 'out/b.demo'), 'edited');
    expect(statuses(await repair(folder, ['in']))).toEqual(['failed', 'failed']);
    expect(contentsOf(join(folder, 'out'))).toMatchObject({
      'a.demo': Buffer.from('mine'),
      'b.demo': Buffer.from('edited'),
    });
  });

  it('keeps the output of a source that is gone, which may be the only copy', async () => {
    const folder = temporaryFolder({ 'in/a.demo': demo(3), 'in/b.demo': demo(4) });
    await repair(folder, ['in']);
    rmSync(join(folder, 'in/a.demo'));
    await repair(folder, ['in']);
    expect(demosIn(join(folder, 'out'))).toEqual(['a.demo', 'b.demo']);
  });

  it('leaves one copy of a source whose folder was renamed', async () => {
    const folder = temporaryFolder({ 'in/a.demo': demo(3) });
    await repair(folder, ['in']);
    renameSync(join(folder, 'in'), join(folder, 'moved'));
    await repair(folder, ['moved']);
    expect(demosIn(join(folder, 'out'))).toHaveLength(1);
  });

  it('finishes what a cancel left', async () => {
    const folder = temporaryFolder({ 'in/a.demo': demo(3), 'in/b.demo': demo(4) });
    const controller = new AbortController();
    const cancelled = await repair(
      folder,
      ['in'],
      'out',
      {},
      { signal: controller.signal, onProgress: () => controller.abort() },
    );
    expect(cancelled.wasCancelled).toBe(true);
    expect(statuses(await repair(folder, ['in']))).toEqual(['up-to-date', 'written']);
  });
});

describe('checking a folder', () => {
  it('names how a file differs from the others of its behaviour', async () => {
    const folder = temporaryFolder({
      'a.demo': demo(9),
      'b.demo': demo(3, specOf({ branches: [3] })),
      'other.demo': demo(3, { ...specOf({ continuous: 5 }), name: 'Other?team=0' }),
    });
    const reports = await checkAll(await findSources([folder]), {}, { runner: inlineRunner });
    expect(
      reports.map(({ findings }) => findings.find(({ code }) => code === 'spec-mismatch')?.message),
    ).toEqual([
      undefined,
      expect.stringContaining('actions discrete [3] against 2 continuous'),
      undefined,
    ]);
  });
});

it('sets the earlier copy aside when its source has since been damaged', async () => {
  const folder = temporaryFolder({ 'in/a.demo': demo(9) });
  await repair(folder, ['in']);
  writeFileSync(join(folder, 'in/a.demo'), demo(9).subarray(0, -200));
  const { notes } = await repair(folder, ['in']);
  expect(stepsIn(join(folder, 'out/a.demo'))).toBeLessThan(9);
  expect(stepsIn(/moved to "(.*)"/.exec(notes.join())![1])).toBe(9);
  expect((await repair(folder, ['in'])).notes).toEqual([]);
});
