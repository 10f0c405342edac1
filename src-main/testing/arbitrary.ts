// Random recordings for property tests.
import fc from 'fast-check';
import { End, type BehaviorSpec, type Sensor } from '../demo/model.ts';
import { maskWidth, valueCount } from '../demo/spec.ts';
import { imageSensor, vectorSensor } from '../sandbox/game.ts';
import { png, specOf, type PlainEpisode } from './episodes.ts';

/** Quick, and the same on every run. */
export const SEEDED = { seed: 20_270_102, numRuns: 150 } as const;

const value = fc.float({ noNaN: true, noDefaultInfinity: true });
const sized = <Item>(item: fc.Arbitrary<Item>, length: number): fc.Arbitrary<Item[]> =>
  fc.array(item, { minLength: length, maxLength: length });

const sensor = fc.oneof(
  fc.integer({ min: 1, max: 40 }).map((size) => vectorSensor(size)),
  fc.constant(imageSensor('CameraSensor', 4)),
);

const spec = fc
  .record({
    continuous: fc.nat(3),
    branches: fc.array(fc.integer({ min: 2, max: 200 }), { maxLength: 2 }),
    sensors: fc.array(sensor, { minLength: 1, maxLength: 3 }),
  })
  .filter(({ continuous, branches }) => continuous + branches.length > 0)
  .map(({ sensors, ...actions }) => specOf(actions, sensors));

function observation({ encoding, shape }: Sensor): fc.Arbitrary<readonly number[] | Uint8Array> {
  return encoding === 'png'
    ? fc.nat(255).map((shade) => png(4, 4, shade))
    : sized(value, valueCount(shape));
}

function episode({ sensors, actions }: BehaviorSpec): fc.Arbitrary<PlainEpisode> {
  const frame = {
    observations: fc.tuple(...sensors.map(observation)),
    reward: fc.float({ min: -8, max: 8, noNaN: true }),
  };
  const action = fc.tuple(
    ...new Array<fc.Arbitrary<number>>(actions.continuous).fill(
      fc.float({ min: -1, max: 1, noNaN: true }),
    ),
    ...actions.branches.map((size) => fc.nat(size - 1)),
  );
  const width = maskWidth(actions);
  const mask = fc
    .nat(Math.max(0, width - 1))
    .map((forbidden) => Array.from({ length: width }, (_, choice) => Number(choice === forbidden)));
  const step = fc.record(
    { ...frame, action, ...(width > 0 && { mask }) },
    { requiredKeys: ['observations', 'reward', 'action'] },
  );
  return fc
    .tuple(
      fc.array(step, { minLength: 1, maxLength: 6 }),
      fc.record(frame),
      fc.constantFrom(End.Terminated, End.Truncated),
    )
    .map(([steps, last, end]) => ({ frames: [...steps, last], end }));
}

export const play: fc.Arbitrary<{ spec: BehaviorSpec; episodes: PlainEpisode[] }> = spec.chain(
  (behavior) =>
    fc
      .array(episode(behavior), { minLength: 1, maxLength: 4 })
      .map((episodes) => ({ spec: behavior, episodes })),
);
