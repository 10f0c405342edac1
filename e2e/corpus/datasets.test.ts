import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Sensor } from '../../src-main/demo/model.ts';
import { hasBytePixels } from '../../src-main/demo/pixels.ts';
import { exportDatasets } from '../../src-main/formats/export/export-datasets.ts';
import { importDemo } from '../../src-main/formats/import/import-demo.ts';
import type { DatasetFormat } from '../../src-main/formats/names.ts';
import { inlineRunner } from '../../src-main/library/runner.ts';
import { findSources } from '../../src-main/library/sources.ts';
import { temporaryFolder } from '../../src-main/testing/folders.ts';
import { retake } from '../support/cli.ts';
import { CORPUS } from '../support/outside.ts';
import { FILES } from './manifest.ts';

const context = { runner: inlineRunner };

async function exported(format: DatasetFormat) {
  const args = ['export', FILES, '--out', temporaryFolder(), '--format', format, '--json'];
  const { files, datasets } = JSON.parse((await retake(args)).stdout);
  const codes = files.flatMap(({ findings }) => findings.map(({ code }) => code));
  expect(codes).not.toContain('internal-error');
  return new Map<string, string>(datasets.map(({ name, path }) => [name, path]));
}

function hashOf(path: string) {
  return createHash('sha1').update(readFileSync(path)).digest('hex');
}

/** A grey camera's value is a mean of three bytes, which may come back with another last bit. */
function isExact(sensor: Sensor) {
  return sensor.encoding === 'floats' || hasBytePixels(sensor);
}

describe.skipIf(!CORPUS)('real recordings', () => {
  it('come back the same from npz, Minari and CSV', { timeout: 900_000 }, async () => {
    const archives = await exported('npz');
    const formats = [archives, await exported('minari'), await exported('csv')];
    let compared = 0;
    for (const [index, [name, archive]] of [...archives].entries()) {
      // The formats take turns, and CSV has refused the large pictures.
      const path = formats[index % formats.length]!.get(name) ?? archive;
      const out = temporaryFolder();
      const demo = await importDemo(path, { out: join(out, 'back.demo') }, context);
      if (!demo.spec.sensors.every(isExact)) continue;
      // An npz holds all of the model, and the same model gives the same bytes.
      const sources = await findSources([demo.out]);
      const { datasets } = await exportDatasets(sources, { format: 'npz', out }, context);
      expect.soft(hashOf(datasets[0]!.path), path).toBe(hashOf(archive));
      compared++;
    }
    expect(compared).toBeGreaterThan(100);
  });
});
