import { randomLcg } from 'd3-random';
import { describe, expect, it } from 'vitest';
import { End } from '../../demo/model.ts';
import { vectorSensor } from '../../sandbox/game.ts';
import { specOf, toRecording } from '../../testing/episodes.ts';
import { guessBinding } from './guess-binding.ts';

function guess(observe: (time: number) => number[], name?: string) {
  const spec = specOf(undefined, [vectorSensor(observe(0).length, name)]);
  const frames = Array.from({ length: 400 }, (_, step) => ({
    observations: [observe(step / 20)],
    reward: 0,
  }));
  return guessBinding(spec, [...toRecording(spec, [{ frames, end: End.CutOff }], 400).chunks]);
}

describe('a guessed binding', () => {
  const random = randomLcg(1);
  const RATES = [1, 0.7, 1.3];

  it('finds a position with its velocity, and a quaternion', () => {
    const { bodies } = guess((time) => [
      ...RATES.map((rate) => 4 * Math.sin(rate * time)),
      ...RATES.map((rate) => 4 * rate * Math.cos(rate * time)),
      ...[0.6, 0.48, 0.64].map((share) => share * Math.sin(time / 3)),
      Math.cos(time / 3),
    ]);
    expect(bodies).toMatchObject([
      { position: [0, 1, 2], velocity: [3, 4, 5], rotation: [6, 7, 8, 9] },
    ]);
  });

  it('finds the rays and tags of a ray sensor', () => {
    const ray = () =>
      [
        [1, 0, 0, random()],
        [0, 1, 0, random()],
        [0, 0, 1, 1],
      ][Math.floor(3 * random())];
    const { fans } = guess(() => Array.from({ length: 5 }, ray).flat(), 'RayPerceptionSensor');
    expect(fans).toMatchObject([{ rays: 5, tags: ['tag 0', 'tag 1'] }]);
  });

  it('sees no body in noise', () => {
    expect(guess(() => Array.from({ length: 9 }, random))).toMatchObject({ bodies: [], fans: [] });
  });
});
