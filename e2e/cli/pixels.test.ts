import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decodePixels } from '../../src-main/demo/pixels.ts';
import { CAMERAS, noisyPngs } from '../../src-main/testing/cameras.ts';
import { healthyPlay, specOf, toRecording, writeDemo } from '../../src-main/testing/episodes.ts';
import { temporaryFolder } from '../../src-main/testing/folders.ts';
import { python, TRAINER_ENV } from '../support/outside.ts';

test.runIf(TRAINER_ENV)(
  'decoded pixels equal those of the official loader, bit for bit',
  async () => {
    const spec = specOf({ continuous: 1 }, CAMERAS);
    const episode = healthyPlay(spec, [9])[0]!;
    const frames = episode.frames.map((frame, index) => ({
      ...frame,
      observations: CAMERAS.map((camera) => noisyPngs(camera, index)),
    }));
    const folder = temporaryFolder({
      'cameras.demo': writeDemo(toRecording(spec, [{ ...episode, frames }])),
    });

    expect(await python('official_observations.py', [join(folder, 'cameras.demo')])).toEqual(
      frames.map(({ observations }) =>
        observations.map((pngs, sensor) => [...decodePixels(CAMERAS[sensor]!, pngs)]),
      ),
    );
  },
);
