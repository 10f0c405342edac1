// Valid inputs for the fuzzer to start from.
import type { Field } from '../../src-main/edit/operations.ts';
import { OPERATIONS } from '../../src-main/edit/operations.ts';
import { SHIPPED } from '../../src-main/replay/shipped-bindings.ts';
import { imageSensor, vectorSensor } from '../../src-main/sandbox/game.ts';
import {
  healthyPlay,
  png,
  specOf,
  toRecording,
  writeDemo,
} from '../../src-main/testing/episodes.ts';
import { FakeGame } from '../../src-main/testing/fake-game.ts';
import { RELEASES, storeAsUnity } from '../../src-main/testing/unity-files.ts';
import { EXCHANGE } from '../../src-main/unity/exchange.ts';
import { encodeSideData } from '../../src-main/unity/side-channels.ts';

export const MESSAGE_SEPARATOR = '<next>';

const BUFFER = { ...vectorSensor(0, 'BufferSensor'), shape: [2, 3], dimensionProperties: [4, 1] };
export const MIXED_SPEC = specOf({ continuous: 2, branches: [3] }, [
  vectorSensor(6),
  imageSensor('Camera', 4),
  BUFFER,
]);
export const MIXED_PLAY = healthyPlay(MIXED_SPEC, [3, 2]);

const SIDE_DATA = encodeSideData(
  {
    engine: { timeScale: 2, captureFrameRate: 60 },
    parameters: new Map([['mass', 1]]),
    stats: new Map([['laps', 2]]),
  },
  'current',
);

async function conversation(version: string, observation?: object) {
  const said: string[] = [];
  const listener = {
    exchange(message) {
      said.push(EXCHANGE.requestSerialize(message).toString('latin1'));
      return { unityInput: {} };
    },
  };
  const game = new FakeGame(listener, MIXED_SPEC.actions);
  const agent = (id: number, more = {}) => ({
    id,
    sees: id,
    ...(observation && { observations: [observation] }),
    ...more,
  });
  await game.connect(version);
  await game.step([agent(0), agent(1, { behavior: 'Other', groupId: 1 })], SIDE_DATA);
  await game.step([
    agent(0, { done: true, reward: 1 }),
    agent(0, { actionMask: [true, false, false] }),
  ]);
  await game.step([agent(0)]);
  return Buffer.from(said.join(MESSAGE_SEPARATOR), 'latin1');
}

const EXAMPLES: Record<Field['kind'], unknown> = {
  whole: 1,
  number: 0.5,
  step: 2,
  sensor: 1,
  list: '1,0',
  mapping: '0,x,1',
  name: 'New',
  encoding: 'floats',
};

export async function seeds(): Promise<Record<string, (string | Uint8Array)[]>> {
  const plain = specOf({ branches: [3] });
  const camera = { shape: [3, 4, 4], compressionType: 1, compressedData: png(4, 4, 9) };
  return {
    demo: [
      writeDemo(toRecording(MIXED_SPEC, MIXED_PLAY)),
      storeAsUnity(MIXED_SPEC, MIXED_PLAY),
      ...RELEASES.map((release) => storeAsUnity(plain, healthyPlay(plain, [3, 2]), { release })),
    ],
    messages: [
      await conversation('API-14'),
      await conversation('1.5.0'),
      await conversation('1.5.0', camera),
    ],
    sideChannels: [SIDE_DATA],
    editList: Object.entries(OPERATIONS).map(([op, { fields }]) => {
      const values = Object.entries<Field>(fields).map(([name, { kind }]) => [
        name,
        EXAMPLES[kind],
      ]);
      return JSON.stringify({ version: 1, operations: [{ op, ...Object.fromEntries(values) }] });
    }),
    binding: SHIPPED.map(({ binding }) => JSON.stringify(binding)),
  };
}
