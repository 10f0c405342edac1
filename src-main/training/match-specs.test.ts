import { describe, expect, test } from 'vitest';
import { specDifferences, withLayout } from '../demo/spec.ts';
import { transformSpec } from '../edit/transform.ts';
import { imageSensor, vectorSensor } from '../sandbox/game.ts';
import { specOf } from '../testing/episodes.ts';
import { counterpartOf, matchSpecs, remapCommand } from './match-specs.ts';

const [left, right, eye] = [
  vectorSensor(3, 'Left'),
  vectorSensor(3, 'Right'),
  imageSensor('Eye', 20),
];
const seeing = (...sensors) => specOf(undefined, sensors);

describe('a demo beside its game', () => {
  test.each([
    ['fits', seeing(left, eye), seeing(right, { ...eye, encoding: 'floats' })],
    ['misordered', seeing(left, right), seeing(right, left)],
    ['remappable', seeing(left, eye), seeing(imageSensor('Eye', 10))],
    ['needs-padding', seeing(left), specOf({ continuous: 3 }, [left, right])],
  ])('%s, and fits after its remap', (verdict, demo, game) => {
    const match = matchSpecs(demo, game);
    expect(match.verdict).toBe(verdict);
    const remapped = transformSpec(demo, match.operations);
    expect(specDifferences(remapped, game)).toEqual([]);
    expect(matchSpecs(remapped, game)).toMatchObject({ verdict: 'fits', remap: [] });
  });

  test('gets no remap for a camera that it never had', () => {
    const match = matchSpecs(seeing(left), seeing(left, eye));
    expect(match).toMatchObject({
      verdict: 'unfit',
      obstacles: [expect.stringContaining('"Eye"')],
    });
    expect(remapCommand(['a.demo'], match)).toBeUndefined();
    expect(match.rows.map(({ demo, game, isSame }) => [demo?.size, game?.size, isSame])).toEqual([
      ['3', '3', true],
      [undefined, '3x20x20', false],
      ['2', '2', true],
    ]);
  });

  test('needs only a repair for another image layout', () => {
    const match = matchSpecs(seeing(eye), withLayout(seeing(eye), 'hwc'));
    expect(remapCommand(['a.demo'], match)).toBe(
      'retake repair a.demo --target 0.30 --out remapped',
    );
  });

  test('is set beside its namesake, or else a behaviour that it fits', () => {
    const [twin, namesake] = [{ ...seeing(left), name: 'Twin' }, seeing(eye)];
    expect(counterpartOf(seeing(left), [twin, namesake])).toBe(namesake);
    expect(counterpartOf({ ...twin, name: 'Old' }, [namesake, twin])).toBe(twin);
  });
});
