import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sourceOf } from '../demo/byte-source.ts';
import { shortest } from '../demo/float-text.ts';
import { FrameReader } from '../demo/frame-reader.ts';
import type { Recording } from '../demo/model.ts';
import { surveyDemo } from '../demo/survey.ts';
import { inlineRunner } from '../library/runner.ts';
import { findSources } from '../library/sources.ts';
import { inTeams, playOf, PLAYS, valuesOf, withModelSteps } from '../testing/datasets.ts';
import { readDemo, specOf, toRecording, writeDemo } from '../testing/episodes.ts';
import { temporaryFolder } from '../testing/folders.ts';
import { exportDatasets } from './export/export-datasets.ts';
import { stretchesOf } from './export/stretches.ts';
import { importDemo } from './import/import-demo.ts';
import type { DatasetFormat } from './names.ts';

const context = { runner: inlineRunner };

/** All that a demo holds, with pixels in place of PNG bytes. A mean may differ in its last bit. */
function modelOf(bytes: Uint8Array) {
  const { spec, episodes } = readDemo(bytes);
  const source = sourceOf(bytes);
  const chunks = [...new FrameReader(source, surveyDemo(source).plan)];
  const columns = ['agentIds', 'groupIds', 'groupRewards'] as const;
  const inThirdsOfAByte = (values: number[], sensor: number) =>
    spec.sensors[sensor]!.encoding === 'png' ? values.map((one) => Math.round(one * 765)) : values;
  return {
    spec,
    teams: columns.map((name) => chunks.flatMap((chunk) => [...chunk[name]])),
    episodes: episodes.map(({ end, frames }) => ({
      end,
      frames: frames.map((frame) => ({
        ...frame,
        observations: valuesOf(spec, frame.observations).map(inThirdsOfAByte),
      })),
    })),
  };
}

async function expectRoundTrip(recording: Recording, format: DatasetFormat) {
  const original = writeDemo(recording);
  const folder = temporaryFolder({ 'original.demo': original });
  const request = { format, out: join(folder, 'out'), choices: { 'model-steps': 'keep' } } as const;
  const { datasets } = await exportDatasets(await findSources([folder]), request, context);
  const { out } = await importDemo(datasets[0]!.path, { out: join(folder, 'back.demo') }, context);
  expect(modelOf(readFileSync(out))).toEqual(modelOf(original));
}

describe.each(['minari', 'npz', 'csv'] as const)('export as %s, then import', (format) => {
  test.each(Object.entries(PLAYS))('gives back %s play', (_, { spec, episodes }) =>
    expectRoundTrip(toRecording(spec, episodes, 1000), format),
  );

  test('gives back which steps a model played', () => {
    const { spec, episodes } = withModelSteps(PLAYS.Image, 2);
    return expectRoundTrip(toRecording(spec, episodes), format);
  });

  test('gives back agents, groups, and rewards that came before the first action', () => {
    const { spec, episodes } = PLAYS.Hybrid;
    const paid = episodes.map(({ end, frames: [first, ...rest] }) => ({
      end,
      frames: [{ ...first!, reward: 2 }, ...rest],
    }));
    return expectRoundTrip(inTeams(toRecording(spec, paid)), format);
  });
});

test('stretches hold every step once, with the frame after it, wherever chunks end', () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(lengths, fc.integer({ min: 1, max: 12 }), (steps, chunkFrames) => {
      const { spec, episodes } = playOf('Any', specOf(), steps);
      const seen = [...stretchesOf(toRecording(spec, episodes, chunkFrames))].flatMap(
        ({ chunk, row, steps, episode, firstStep }) =>
          Array.from({ length: steps }, (_, step) => {
            const at = (frame: number) => chunk.observations[0]![3 * frame];
            return [episode, firstStep + step, at(row + step), at(row + step + 1)];
          }),
      );
      expect(seen).toEqual(
        episodes.flatMap(({ frames }, episode) => {
          const at = (frame: number) => frames[frame]!.observations[0]![0];
          return frames.slice(1).map((_, step) => [episode, step, at(step), at(step + 1)]);
        }),
      );
    }),
    { seed: 1 },
  );
});

test('a float in a CSV is short, and reads back as the same float', () => {
  expect([0.1, -2.5, 1e-7, 1 / 3].map(Math.fround).map(shortest)).toEqual([
    '0.1',
    '-2.5',
    '1e-7',
    '0.33333334',
  ]);
  fc.assert(
    fc.property(fc.float({ noNaN: true, noDefaultInfinity: true }), (value) =>
      Object.is(Math.fround(Number(shortest(value))), value),
    ),
    { seed: 1, numRuns: 20_000 },
  );
});
