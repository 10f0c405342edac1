import { describe, expect, test } from 'vitest';
import { End, Missing, type BehaviorSpec, type Sensor } from '../demo/model.ts';
import { decodePixels, encodePixels } from '../demo/pixels.ts';
import { imageSensor, vectorSensor } from '../sandbox/game.ts';
import { specOf, toEpisodes, toRecording, type PlainFrame } from '../testing/episodes.ts';
import type { Operation } from './operations.ts';
import { transform, transformSpec } from './transform.ts';

type Frames = Partial<PlainFrame>[];

function apply(spec: BehaviorSpec, episodes: Frames[], ...operations: Operation[]) {
  const whole = episodes.map((frames, index) => ({
    end: index === 0 ? End.Terminated : End.Truncated,
    frames: frames.map((frame) => ({ observations: [[0, 0, 0]], reward: 0, ...frame })),
  }));
  // Chunks of two frames, so that whatever is carried has to cross between them.
  const recording = transform(toRecording(spec, whole, 2), operations);
  const frames = toEpisodes(recording).flatMap((episode) => episode.frames);
  return {
    spec: recording.spec,
    frames,
    values: frames.map(({ observations }) => observations[0]),
  };
}

const seeing = (...values: (number[] | Uint8Array)[]): Frames =>
  values.map((each) => ({ observations: [each] }));
const sensing = (...sensors: Sensor[]) => specOf(undefined, sensors);

describe('rewards', () => {
  const episodes = [
    [{}, { reward: 1 }, { reward: 2 }],
    [{}, { reward: 3 }, { missing: Missing.Reward }],
  ];
  const rewards = (operation: Operation) =>
    apply(specOf(), episodes, operation).frames.map(({ reward }) => reward);

  test('an offset goes to recorded steps only', () => {
    expect(rewards({ op: 'scale-rewards', factor: 2, offset: 1 })).toEqual([0, 3, 5, 0, 7, 0]);
  });

  test('a final reward is for the end of the task, not of time', () => {
    expect(rewards({ op: 'replace-rewards', step: -1, final: 5 })).toEqual([0, -1, 5, 0, -1, -1]);
  });

  test('an overflow is refused', () => {
    expect(() => rewards({ op: 'scale-rewards', factor: 1e38, offset: 1e38 })).toThrow('too large');
  });
});

describe('vectors', () => {
  const stacked = sensing(vectorSensor(4, 'StackingSensor_size2_VectorSensor_size2'));

  test('sensors are reordered, dropped and padded', () => {
    const { spec, frames } = apply(
      sensing(vectorSensor(1, 'a'), vectorSensor(1, 'b'), vectorSensor(2, 'c')),
      [[{ observations: [[1], [2], [3, 4]] }]],
      { op: 'select-sensors', sensors: '2,0' },
      { op: 'pad-sensor', at: 1, shape: '2,1', value: 9, name: 'new' },
    );
    expect(spec.sensors.map(({ name }) => name)).toEqual(['c', 'new', 'a']);
    expect(frames[0]!.observations).toEqual([[3, 4], [9, 9], [1]]);
  });

  test('channels change in every stacked frame, and the name follows', () => {
    const { spec, values } = apply(
      stacked,
      [seeing([1, 2, 3, 4])],
      { op: 'select-channels', sensor: 0, channels: '1,0' },
      { op: 'pad-channels', sensor: 0, count: 1, at: 1, value: 7 },
    );
    expect(values).toEqual([[2, 7, 1, 4, 7, 3]]);
    expect(spec.sensors[0]).toMatchObject({
      name: 'StackingSensor_size2_VectorSensor_size3',
      shape: [6],
    });
  });

  test('channels change in every row of a buffer', () => {
    const buffer = sensing({ ...vectorSensor(1, 'BufferSensor'), shape: [2, 3] });
    const { spec, values } = apply(buffer, [seeing([1, 2, 3, 4, 5, 6])], {
      op: 'select-channels',
      sensor: 0,
      channels: '2',
    });
    expect([spec.sensors[0]!.shape, values[0]]).toEqual([
      [2, 1],
      [3, 6],
    ]);
  });

  test('a deeper stack takes its history from the episode, and never from the one before', () => {
    const episodes = [
      seeing([1], [2], [3], [4]),
      [...seeing([5], [6]), { observations: [[6]], missing: Missing.Observation }],
    ];
    const { spec, values } = apply(sensing(vectorSensor(1)), episodes, {
      op: 'restack',
      sensor: 0,
      stacks: 3,
    });
    expect(values).toEqual([
      [0, 0, 1],
      [0, 1, 2],
      [1, 2, 3],
      [2, 3, 4],
      [0, 0, 5],
      [0, 5, 6],
      [0, 5, 6],
    ]);
    expect(spec.sensors[0]!.name).toBe('StackingSensor_size3_VectorSensor_size1');
  });

  test('a recorded stack is extended, or cut to its newest frames', () => {
    const episodes = [seeing([0, 0, 1, 2], [1, 2, 3, 4], [3, 4, 5, 6])];
    expect(apply(stacked, episodes, { op: 'restack', sensor: 0, stacks: 3 }).values[2]).toEqual([
      1, 2, 3, 4, 5, 6,
    ]);
    const unnamed = sensing(vectorSensor(4, ''));
    expect(
      apply(unnamed, episodes, { op: 'restack', sensor: 0, stacks: 1, from: 2 }).values,
    ).toEqual([
      [1, 2],
      [3, 4],
      [5, 6],
    ]);
  });
});

describe.each(['png', 'floats'] as const)('a camera stored as %s', (encoding) => {
  const camera = { ...imageSensor('Camera', 2), encoding };
  const picture = [0, 30, 60, 10, 40, 70, 20, 50, 80, 30, 60, 91];

  /** From 0 to 255, channel fastest. */
  function pixels(pictures: number[][], ...operations: Operation[]) {
    const stored = pictures.map((bytes) => {
      const levels = bytes.map((byte) => byte / 255);
      return encoding === 'png' ? encodePixels(camera, levels, 'hwc') : levels;
    });
    const { spec, values } = apply(sensing(camera), [seeing(...stored)], ...operations);
    const [sensor, last] = [spec.sensors[0]!, values.at(-1)!];
    const levels = last instanceof Uint8Array ? decodePixels(sensor, last, 'hwc') : last;
    return { sensor, bytes: [...levels].map((level) => Math.round(255 * level)) };
  }

  test('shrinks to the mean of the pixels covered, and grows by repeating them', () => {
    const narrow = pixels([picture], { op: 'resize', sensor: 0, width: 1, height: 2 });
    expect(narrow.sensor.shape).toEqual([3, 2, 1]);
    expect(narrow.bytes.slice(0, 5)).toEqual([5, 35, 65, 25, 55]);
    const wide = pixels([picture], { op: 'resize', sensor: 0, width: 3, height: 2 });
    expect(wide.bytes.slice(0, 9)).toEqual([0, 30, 60, 5, 35, 65, 10, 40, 70]);
  });

  test('is greyed and stacked, in either order', () => {
    const operations: Operation[] = [
      { op: 'grey', sensor: 0 },
      { op: 'restack', sensor: 0, stacks: 2 },
    ];
    for (const order of [operations, operations.toReversed()]) {
      const { sensor, bytes } = pixels([picture, picture.map(() => 200)], ...order);
      expect(bytes).toEqual([30, 200, 40, 200, 50, 200, 60, 200]);
      expect(sensor.channelMapping).toEqual(encoding === 'png' ? [0, 0, 0, 1, 1, 1] : []);
    }
  });

  test('keeps its pixels under the other compression', () => {
    const other = encoding === 'png' ? 'floats' : 'png';
    const { sensor, bytes } = pixels([picture], { op: 'store', sensor: 0, encoding: other });
    expect([sensor.encoding, bytes]).toEqual([other, picture]);
  });

  test('is cut into smaller chunks when it grows', () => {
    const large = { op: 'resize', sensor: 0, width: 600, height: 600 } as const;
    const stored = encoding === 'png' ? encodePixels(camera, picture) : picture;
    const frames = [stored, stored].map((each) => ({ observations: [each], reward: 0 }));
    const { chunks } = transform(toRecording(sensing(camera), [{ frames, end: End.CutOff }]), [
      large,
    ]);
    expect([...chunks].map(({ start, length }) => [start, length])).toEqual([
      [0, 1],
      [1, 1],
    ]);
  });
});

describe('actions', () => {
  const spec = specOf({ continuous: 2, branches: [3, 2] });
  const episodes = [
    [
      { action: [0.5, -1, 2, 1], mask: [1, 1, 0, 1, 0] },
      { action: [1, 0, 1, 0], mask: [1, 0, 1, 0, 0] },
      {},
    ],
  ];

  test('are reordered, dropped and padded along with their masks', () => {
    const edited = apply(
      spec,
      episodes,
      { op: 'select-actions', continuous: '1', branches: '1,0' },
      { op: 'pad-actions', continuous: 1, branches: '2' },
    );
    expect(edited.spec.actions).toEqual({ continuous: 2, branches: [2, 3, 2] });
    expect(edited.frames[0]).toMatchObject({
      action: [-1, 0, 1, 2, 0],
      mask: [1, 0, 1, 1, 0, 0, 0],
    });
  });

  test('choices that are joined are forbidden only where each was', () => {
    const edited = apply(spec, episodes, {
      op: 'map-branch',
      branch: 0,
      choices: '3,3,0',
      size: 5,
    });
    expect(edited.spec.actions.branches).toEqual([5, 2]);
    expect(edited.frames.slice(0, 2)).toMatchObject([
      { action: [0.5, -1, 0, 1], mask: [0, 0, 0, 1, 0, 1, 0] },
      { action: [1, 0, 3, 0], mask: [1, 0, 0, 0, 0, 0, 0] },
    ]);
  });

  test('a choice may be removed only if no step takes it', () => {
    const without = (choices: string) =>
      apply(spec, episodes, { op: 'map-branch', branch: 0, choices });
    expect(without('x,0,1').frames.map(({ action }) => action?.[2])).toEqual([1, 0, undefined]);
    expect(() => without('0,1,x')).toThrow('a step takes choice 2');
  });
});

test('a new name keeps the team unless it gives one', () => {
  const renamed = (name: string) => transformSpec(specOf(), [{ op: 'rename', name }]).name;
  expect([renamed('Runner'), renamed('Runner?team=1')]).toEqual(['Runner?team=0', 'Runner?team=1']);
});

test.each<[Operation, string]>([
  [{ op: 'grey', sensor: 0 }, "is not an image's"],
  [{ op: 'grey', sensor: 2 }, 'there is no sensor 2; they run from 0 to 1'],
  [{ op: 'select-sensors', sensors: '0,0' }, 'twice'],
  [{ op: 'select-channels', sensor: 0, channels: '1-3' }, 'there is no channel 3'],
  [{ op: 'restack', sensor: 0, stacks: 1, from: 2 }, '3 channels do not make 2 frames'],
  [{ op: 'pad-channels', sensor: 1, count: 1, value: 2 }, 'from 0 to 1 only'],
  [{ op: 'pad-sensor', at: 0, shape: '3,8,8' }, 'only a vector or a buffer'],
  [{ op: 'resize', sensor: 1, width: 4096, height: 4096 }, '16,777,216 values at most'],
  [{ op: 'store', sensor: 1, encoding: 'png', mapping: '0,1,x' }, 'every channel from 0 to 2'],
  [{ op: 'map-branch', branch: 0, choices: '0,1' }, 'the branch has 3 choices'],
  [{ op: 'map-branch', branch: 0, choices: '0,1,2', size: 2 }, 'there is no new choice 2'],
  [{ op: 'select-actions', continuous: '0' }, 'there are none'],
])('%j is refused before any frame is read', (operation, message) => {
  const spec = specOf({ branches: [3] }, [vectorSensor(3), imageSensor('Camera', 4)]);
  expect(() => transformSpec(spec, [operation])).toThrow(message);
});
