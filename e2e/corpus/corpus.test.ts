import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { sourceOf } from '../../src-main/demo/byte-source.ts';
import { indexDemo } from '../../src-main/replay/index-demo.ts';
import { IndexedDemo } from '../../src-main/replay/indexed-demo.ts';
import { SavedBindings } from '../../src-main/replay/saved-bindings.ts';
import { sceneFor } from '../../src-main/replay/scene.ts';
import { episodesOf } from '../../src-renderer/scene/frames.ts';
import { tilesOf } from '../../src-renderer/scene/tiles/tiles.ts';
import { layersOf } from '../../src-renderer/scene/world/layers.ts';
import { contentsOf, temporaryFolder } from '../../src-main/testing/folders.ts';
import { retake } from '../support/cli.ts';
import { CORPUS, python, TRAINER_ENV } from '../support/outside.ts';
import { FILES, readManifest } from './manifest.ts';

async function byPath(args: string[]) {
  const results = JSON.parse((await retake([...args, '--json'])).stdout);
  return new Map((results.files ?? results).map((result) => [result.path, result]));
}

/** As the manifest has them, less Unity's doubled vectors and empty observations. */
function trueShapes({ obs_shapes: stored, era }) {
  const shapes = stored
    .replaceAll('png', '')
    .split(';')
    .filter((shape) => shape !== '-' && shape !== '0');
  return era === 'bare13' && shapes[0] === shapes[1] ? shapes.slice(1) : shapes;
}

function toSixDigits(value: number) {
  return expect.closeTo(value, 4.5 - Math.log10(1 + Math.abs(value)));
}

describe.skipIf(!CORPUS)('real recordings', () => {
  it('are described by info as the manifest describes them', async () => {
    const infos = await byPath(['info', FILES]);
    const manifest = readManifest();
    expect(infos.size).toBe(manifest.length);
    for (const entry of manifest) {
      const info = infos.get(entry.path);
      if (entry.era === 'empty' || entry.era === 'notdemo') {
        expect.soft(info, entry.file).toHaveProperty('error');
        continue;
      }
      const rewardSum = Number(entry.reward_sum);
      expect
        .soft(
          { ...info, observations: info.observations.map(({ shape }) => shape.join('x')) },
          entry.file,
        )
        .toMatchObject({
          behavior: entry.behavior,
          records: Number(entry.records),
          // JSON has no infinity.
          rewardSum: Number.isFinite(rewardSum) ? toSixDigits(rewardSum) : null,
          observations: trueShapes(entry),
          actions: {
            continuous: Number(entry.continuous),
            branches: entry.branches === '-' ? [] : entry.branches.split(',').map(Number),
          },
        });
    }
  });

  it('get a finding for the damage that the manifest names, and no error without cause', async () => {
    const CODES = {
      cut: ['cut-file'],
      lfs: ['git-lfs-pointer'],
      nan: ['non-finite-values'],
      norecords: ['no-records', 'empty-file'],
      headeronly: ['header-only'],
      unclosed: ['unclosed-file', 'header-only'],
      zero_actions: ['zero-actions'],
      double_done: ['repeated-dones', 'one-step-episodes'],
      action_range: ['discrete-out-of-range', 'continuous-out-of-range', 'no-steps'],
    };
    const reports = await byPath(['check', FILES]);
    for (const { path, file, damage, official, era, trailer } of readManifest()) {
      const { findings } = reports.get(path);
      const codes = findings.map(({ code }) => code);
      for (const [label, expected] of Object.entries(CODES)) {
        const isFound = expected.some((code) => codes.includes(code));
        if (damage.split(',').includes(label)) expect.soft(isFound, `${file}: ${label}`).toBe(true);
      }
      expect.soft(codes, file).not.toContain('timing-unknown');
      expect.soft(codes, file).not.toContain('wrong-header');
      if (era === 'pair' && trailer === 'no')
        expect.soft(codes, file).not.toContain('late-actions');
      // The loader takes a bare record with only an image for an empty pair, and so "loads" it.
      const loads = official === 'loads' && !era.startsWith('bare');
      if (damage === '-' && loads && !codes.includes('no-steps')) {
        expect
          .soft(
            findings.filter(({ severity }) => severity === 'error'),
            file,
          )
          .toEqual([]);
      }
    }
  });

  it('each open on a scene, if they hold a step', async () => {
    const bindings = new SavedBindings(temporaryFolder());
    for (const { path, file } of readManifest().filter(({ records }) => Number(records) > 1)) {
      const bytes = readFileSync(path);
      const demo = new IndexedDemo(path, bytes.length, indexDemo(sourceOf(bytes), {}).index);
      const { spec } = demo.index.plan;
      const scene = await sceneFor(spec, demo.sample(), bindings);
      const frame = { chunk: demo.page(0, true), row: 0 };
      const layers = layersOf(spec, scene, episodesOf(scene.sample).flat());
      for (const { bounds } of layers)
        expect.soft(bounds.getSize(new Vector3()).length(), file).toBeGreaterThan(0);
      const tiles = tilesOf({ spec, binding: scene.binding }, frame, layers.length === 0);
      expect
        .soft(
          tiles.filter(({ paint }) => !paint),
          file,
        )
        .toEqual([]);
    }
  });

  it('come out of a second repair as they went in', async () => {
    const folder = temporaryFolder();
    await retake(['repair', FILES, '--out', join(folder, 'once')]);
    await retake(['repair', join(folder, 'once'), '--out', join(folder, 'twice')]);
    const twice = contentsOf(join(folder, 'twice'));
    const once = Object.entries(contentsOf(join(folder, 'once'))).filter(([name]) =>
      name.endsWith('.demo'),
    );
    expect(once.length).toBeGreaterThan(0);
    expect(
      once.filter(([name, bytes]) => !twice[name]?.equals(bytes)).map(([name]) => name),
    ).toEqual([]);
  });

  it.skipIf(!TRAINER_ENV)(
    'load in the official loader once repaired, bit for bit',
    { timeout: 900_000 },
    async () => {
      const out = temporaryFolder();
      const outcomes = await byPath(['repair', FILES, '--out', out, '--target', '1.1']);
      const verdicts = await python('judge_repairs.py', [CORPUS!, out]);
      for (const { path, file, records, dones } of readManifest()) {
        if (Number(records) < 2) {
          expect.soft(verdicts[file], file).toBeUndefined();
          continue;
        }
        const { after, findings } = outcomes.get(path);
        const verdict = verdicts[file];
        expect.soft(verdict, file).toMatchObject({ strays: 0, steps: after.steps });

        // Beyond the last record and the done records, only what the report lists may be gone.
        const listed = (code) => findings.some((finding) => finding.code === code);
        const lostActions = listed('lost-last-actions') ? Number(dones) : 0;
        const dropped = listed('non-finite-values') ? 1 : 0;
        expect
          .soft(after.steps, file)
          .toBeGreaterThanOrEqual(Number(records) - 1 - Number(dones) - lostActions - dropped);
        if (!dropped && !listed('stepless-episodes')) {
          const tolerance = 1e-5 * (1 + Math.abs(verdict.sourceRewardSum));
          expect
            .soft(Math.abs(verdict.rewardSum - verdict.sourceRewardSum), file)
            .toBeLessThan(tolerance);
        }
      }
    },
  );
});
