import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Sensor } from '../demo/model.ts';
import { joiningObstacles, withLayout } from '../demo/spec.ts';
import { imageSensor, vectorSensor } from '../sandbox/game.ts';
import { specOf } from '../testing/episodes.ts';
import { editListOf } from './edit-list.ts';
import { fitSpec } from './fit-spec.ts';
import { toFlag } from './flags.ts';
import { withForm } from './sensor-form.ts';
import { transformSpec } from './transform.ts';

const camera = imageSensor('Camera', 8);
const rays = vectorSensor(35, 'RayPerceptionSensor');
const fit = (from: Sensor[], to: Sensor[]) =>
  fitSpec(specOf(undefined, from), specOf(undefined, to));
const flags = ({ operations }: ReturnType<typeof fit>) => operations.flatMap(toFlag).join(' ');

test('a spec fits itself under the other layout with no operation', () => {
  const spec = specOf({ branches: [3] }, [camera, rays]);
  expect(fitSpec(withLayout(spec, 'hwc'), spec)).toEqual({
    operations: [],
    assumptions: [],
    obstacles: [],
  });
});

test('a sensor is followed by name when stacking moves it', () => {
  const found = fit([rays, vectorSensor(4)], [vectorSensor(4), withForm(rays, 3, 35)]);
  expect([flags(found), found.assumptions]).toEqual(['--select-sensors 1,0 --restack 1:3:1', []]);
});

test('an old sensor with no name is taken for a stack where its size allows', () => {
  expect(flags(fit([vectorSensor(105, '')], [withForm(rays, 2, 35)]))).toBe('--restack 0:2:3');
});

test('a longer vector is padded, and the guess is stated', () => {
  const found = fit([vectorSensor(4)], [vectorSensor(6)]);
  expect(flags(found)).toBe('--pad-channels 0:2');
  expect(found.assumptions).toEqual([expect.stringContaining('added channels')]);
});

test('a smaller branch loses the steps that take a removed choice', () => {
  const found = fitSpec(specOf({ branches: [3] }), specOf({ branches: [2] }));
  expect(flags(found)).toBe('--cut-choice 0:2 --map-branch 0:0-1,x:2');
});

test.each([
  [[withForm(camera, 1, 1)], [camera], 'colours were never recorded'],
  [[rays], [camera, rays], 'was never recorded'],
  [[rays], [{ ...rays, shape: [49] }], 'which rays or tags changed'],
  [[rays], [vectorSensor(2, 'Goal')], 'no sensor in common'],
])('what cannot be made is named: %#', (from, to, obstacle) => {
  expect(fit(from, to).obstacles).toEqual([expect.stringContaining(obstacle)]);
});

test('whenever a remap is offered, it is a valid list that gives the wanted spec', () => {
  const small = fc.integer({ min: 1, max: 4 });
  const sensor = fc
    .tuple(
      fc.constantFrom('', 'A', 'B'),
      fc.constantFrom('vector', 'png', 'floats'),
      small,
      small,
      small,
    )
    .map(([name, kind, stacks, channels, side]) => {
      const plain =
        kind === 'vector' ? vectorSensor(1, name) : { ...imageSensor(name, side), encoding: kind };
      return { ...withForm(plain, stacks, channels), ...(name === '' && { name }) };
    });
  const spec = fc
    .tuple(
      fc.nat(2),
      fc.array(small, { maxLength: 2 }),
      fc.array(sensor, { minLength: 1, maxLength: 3 }),
    )
    .map(([continuous, branches, sensors]) => specOf({ continuous, branches }, sensors));
  fc.assert(
    fc.property(spec, spec, (from, to) => {
      const { operations, obstacles } = fitSpec(from, to);
      fc.pre(obstacles.length === 0);
      expect(joiningObstacles(transformSpec(from, editListOf(operations).operations), to)).toEqual(
        [],
      );
    }),
    { seed: 5, numRuns: 1000 },
  );
});
