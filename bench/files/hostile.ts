// Files at and past the limits, and what refusing or reading them costs.
import { randomBytes } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { End, type BehaviorSpec } from '../../src-main/demo/model.ts';
import { imageSensor, vectorSensor } from '../../src-main/sandbox/game.ts';
import { healthyPlay, png, specOf, type PlainFrame } from '../../src-main/testing/episodes.ts';
import { storeAsUnity, storedParts } from '../../src-main/testing/unity-files.ts';
import { costOf, figure, printTable, retakeCommand, WORK } from '../measure.ts';

const MB = 2 ** 20;
const [preamble, ...records] = storedParts(specOf(), healthyPlay(specOf(), [1, 9]), {
  closing: 'crashed',
}) as [Uint8Array, ...Uint8Array[]];

const followedBy = (...parts: Uint8Array[]): Buffer =>
  Buffer.concat([preamble, ...records, ...parts]);
const repeated = (count: number, ...parts: Uint8Array[]): Buffer => {
  const unit = Buffer.concat(parts);
  return Buffer.alloc(count * unit.length, unit);
};

function holding(spec: BehaviorSpec, observations: PlainFrame['observations']): Uint8Array {
  const frame = { observations, reward: 0, action: [0.5, 0.5] };
  return storeAsUnity(spec, [{ frames: [frame, frame, frame], end: End.Terminated }]);
}

function withFloats(count: number): Uint8Array {
  return holding(specOf(undefined, [vectorSensor(count)]), [new Array<number>(count).fill(1)]);
}

function withNaN(): Uint8Array {
  const frames = [0, 1, NaN].map((value) => ({
    observations: [[value, 1, 2]],
    reward: 0,
    action: [0.5, 0.5],
  }));
  return Buffer.concat(storedParts(specOf(), [{ frames, end: End.CutOff }]).slice(1, -1));
}

const CASES: Record<string, () => Uint8Array> = {
  'A length prefix of 4 GB': () =>
    followedBy(Uint8Array.of(0xff, 0xff, 0xff, 0xff, 0x0f), ...records),
  'Records of 65 MB': () =>
    holding(specOf(undefined, [imageSensor('Camera', 84)]), [new Uint8Array(65 * MB)]),
  'Records of 60 MB': () => withFloats(15 * MB),
  'Records of 16 MB': () => withFloats(4 * MB),
  'PNGs that inflate to 108 MB': () =>
    holding(specOf(undefined, [imageSensor('Camera', 6000)]), [png(6000, 6000, 0)]),
  'A camera declared 40,000 pixels wide': () =>
    holding(specOf(undefined, [imageSensor('Camera', 40_000)]), [new Uint8Array(9)]),
  '2,000 sensors': () =>
    holding(specOf(undefined, new Array(2000).fill(vectorSensor(1))), new Array(2000).fill([1])),
  '100 MB of zeros': () => followedBy(new Uint8Array(100 * MB)),
  '100 MB of noise': () => followedBy(randomBytes(100 * MB)),
  'Damage between 100,000 records': () => followedBy(repeated(1e5, records[3]!, Uint8Array.of(0))),

  'NaN on every third of 3M steps': () => followedBy(repeated(1e6, withNaN())),
};

export async function hostileFiles(): Promise<void> {
  const [path, out] = [join(WORK, 'hostile.demo'), join(WORK, 'hostile')];
  const rows = [['File', 'First finding', '`repair`', 'Peak memory']];
  for (const [title, make] of Object.entries(CASES)) {
    writeFileSync(path, make());
    const { seconds, megabytes, stdout } = await costOf(
      retakeCommand('repair', path, '--out', out, '--json'),
      [0, 1],
    );
    const [, code] = /"code": "([\w-]+)"/.exec(stdout) ?? [];
    rows.push([title, `\`${code ?? 'none'}\``, figure(seconds, ' s'), figure(megabytes, ' MB')]);
    for (const made of [path, out]) rmSync(made, { recursive: true, force: true });
  }
  printTable(...rows);
}
