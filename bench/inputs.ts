// Recordings as Unity stores them, of any size, from a seed.
import { appendFileSync, existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomLcg } from 'd3-random';
import { encode } from 'fast-png';
import { End, type BehaviorSpec, type Sensor } from '../src-main/demo/model.ts';
import { imageSensor, vectorSensor } from '../src-main/sandbox/game.ts';
import { specOf, type PlainEpisode } from '../src-main/testing/episodes.ts';
import { storedParts } from '../src-main/testing/unity-files.ts';
import { WORK } from './measure.ts';

const CAMERA_SIDE = 84;
const RAY_VALUES = 7;
const EPISODE_RECORDS = 250;

export const SPECS = {
  vector: specOf({ continuous: 2 }, [vectorSensor(8)]),
  rays: specOf({ branches: [3, 3, 2] }, [vectorSensor(115 * RAY_VALUES, 'RayPerceptionSensor')]),
  camera: specOf({ continuous: 1, branches: [2] }, [imageSensor('CameraSensor', CAMERA_SIDE)]),
} as const satisfies Record<string, BehaviorSpec>;

export type Kind = keyof typeof SPECS;

const random = randomLcg(1);

/** A gradient under light noise, which packs to the 8 kB of a rendered frame. */
function picture(): Uint8Array {
  const shift = 255 * random();
  const data = Uint8Array.from({ length: 3 * CAMERA_SIDE ** 2 }, (_, index) =>
    Math.floor(shift + index / 300 + (random() < 0.25 ? 8 * random() : 0)),
  );
  return encode({ width: CAMERA_SIDE, height: CAMERA_SIDE, channels: 3, data });
}

const PICTURES = Array.from({ length: 101 }, picture);

export function observe({ name, encoding, shape: [length = 0] }: Sensor): number[] | Uint8Array {
  if (encoding === 'png') {
    PICTURES.push(PICTURES.shift()!);
    return PICTURES[0]!;
  }
  if (!name.startsWith('Ray')) return Array.from({ length }, () => 2 * random() - 1);
  const values = new Array<number>(length).fill(0);
  for (let ray = 0; ray < length; ray += RAY_VALUES) {
    values[ray + Math.floor((RAY_VALUES - 2) * random())] = 1;
    values[ray + RAY_VALUES - 1] = random();
  }
  return values;
}

function episode({ sensors, actions }: BehaviorSpec, records: number, end: End): PlainEpisode {
  const act = (): number[] => [
    ...Array.from({ length: actions.continuous }, () => 2 * random() - 1),
    ...actions.branches.map((size) => Math.floor(size * random())),
  ];
  const frames = Array.from({ length: records }, (_, index) => ({
    observations: sensors.map(observe),
    reward: index === 0 ? 0 : random(),
    action: index < records - 1 ? act() : undefined,
  }));
  return { frames, end };
}

function madeOnce(name: string, make: (path: string) => void): string {
  const path = join(WORK, 'inputs', name);
  if (existsSync(path)) return path;
  mkdirSync(join(WORK, 'inputs'), { recursive: true });
  make(`${path}.part`);
  renameSync(`${path}.part`, path);
  return path;
}

/** The episodes of each piece of a file, which is made a piece at a time. */
const EPISODES = {
  usual: (spec, records) => [episode(spec, records, End.Terminated)],
  endless: (spec, records) => [episode(spec, records, End.CutOff)],
  'one-step': (spec, records) =>
    Array.from({ length: records / 2 }, () => episode(spec, 2, End.Terminated)),
} satisfies Record<string, (spec: BehaviorSpec, records: number) => PlainEpisode[]>;

type Episodes = keyof typeof EPISODES;

function write(path: string, spec: BehaviorSpec, records: number, episodes: Episodes): void {
  const length = Math.min(records, EPISODE_RECORDS);
  const header = { numberSteps: records };
  for (let done = 0; done < records; done += length) {
    const parts = storedParts(spec, EPISODES[episodes](spec, length), { header });
    if (done === 0) writeFileSync(path, parts[0]!);
    appendFileSync(path, Buffer.concat(parts.slice(1, done + length < records ? -1 : undefined)));
  }
}

export function demo(kind: Kind, records: number, episodes: Episodes = 'usual'): string {
  return madeOnce(`${kind}-${records}${episodes === 'usual' ? '' : `-${episodes}`}.demo`, (path) =>
    write(path, SPECS[kind], records, episodes),
  );
}

export function folder(kind: Kind, files: number, records: number): string {
  return madeOnce(`${files}-files-${kind}-${records}`, (path) => {
    mkdirSync(path, { recursive: true });
    for (let file = 0; file < files; file++)
      write(join(path, `take ${file}.demo`), SPECS[kind], records, 'usual');
  });
}
