import { randomLcg } from 'd3-random';
import type { Game } from './game.ts';

/** A key goes down only once the expert would push the stick this far. */
const KEY_THRESHOLD = 0.5;
/** The share of decisions at which the hand stays where it was. */
const HOLD_CHANCE = 0.15;
const MISTAKE_CHANCE = 0.03;
/** The share of decisions that answer the picture before the present one. */
const DELAY_CHANCE = 0.3;

/** A game's expert with a person's habits: keys and not a stick, held too long, late, or wrong. */
export function withHabits({ expert, actions }: Game, seed: number): Game['expert'] {
  const random = randomLcg(seed);
  let intended: number[] | undefined;
  let held: number[] | undefined;
  return (observations) => {
    const earlier = intended;
    intended = expert(observations).map((value, index) =>
      index < actions.continuous ? (Math.abs(value) > KEY_THRESHOLD ? Math.sign(value) : 0) : value,
    );
    if (held && random() < HOLD_CHANCE) return held;
    held = (earlier && random() < DELAY_CHANCE ? earlier : intended).map((value, index) => {
      if (random() >= MISTAKE_CHANCE) return value;
      const size = actions.branches[index - actions.continuous];
      return size === undefined ? Math.floor(3 * random()) - 1 : Math.floor(size * random());
    });
    return held;
  };
}
