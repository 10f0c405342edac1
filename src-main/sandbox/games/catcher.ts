import { clamp, imageSensor, type Game } from '../game.ts';

const SIDE = 32;
const BASKET = { row: SIDE - 2, halfWidth: 3, speed: 0.3 } as const;
const FRUIT = { size: 3, speed: 0.3, every: 60 } as const;
const DASH = { speedUp: 2, cost: 0.002 } as const;
const EPISODE_STEPS = 1000;

type Colour = readonly [red: number, green: number, blue: number];
const SKY: Colour = [0.08, 0.1, 0.2];
const WICKER: Colour = [0.4, 0.7, 1];
const ORANGE: Colour = [1, 0.6, 0.1];

/** The middle of the lowest row's pixels of a colour. */
function lowest(
  pixels: readonly number[],
  colour: Colour,
  aboveRow: number,
): { x: number; row: number } | undefined {
  for (let row = aboveRow - 1; row >= 0; row--) {
    const columns = Array.from({ length: SIDE }, (_, column) => column).filter((column) =>
      colour.every(
        (level, channel) => Math.abs(pixels[3 * (row * SIDE + column) + channel]! - level) < 0.05,
      ),
    );
    if (columns.length > 0) return { x: (columns[0]! + columns.at(-1)! + 1) / 2, row };
  }
  return undefined;
}

export const catcher: Game = {
  behaviorName: 'Catcher',
  summary: 'Catch falling oranges, seen through a camera. Dash to reach the far ones.',
  sensors: [imageSensor('CameraSensor', SIDE)],
  actions: { continuous: 1, branches: [2] },
  decisionPeriod: 5,
  agentsPerArena: 1,

  createArena(world) {
    let basketX = 0;
    let fruits: { x: number; y: number }[] = [];
    let steps = 0;
    const agent = world.addAgent({
      beginEpisode() {
        basketX = SIDE / 2;
        fruits = [];
        steps = 0;
      },
      observe() {
        const pixels = new Array<number>(3 * SIDE * SIDE);
        const paint = (
          colour: Colour,
          x: number,
          y: number,
          width: number,
          height: number,
        ): void => {
          const [left, top] = [Math.round(x - width / 2), Math.round(y)];
          for (let row = Math.max(0, top); row < Math.min(SIDE, top + height); row++) {
            for (
              let index = 3 * (row * SIDE + left);
              index < 3 * (row * SIDE + left + width);
              index++
            ) {
              pixels[index] = colour[index % 3]!;
            }
          }
        };
        paint(SKY, SIDE / 2, 0, SIDE, SIDE);
        for (const { x, y } of fruits) paint(ORANGE, x, y - FRUIT.size, FRUIT.size, FRUIT.size);
        paint(WICKER, basketX, BASKET.row, 2 * BASKET.halfWidth, SIDE - BASKET.row);
        return [pixels];
      },
    });
    return {
      step() {
        const [steer = 0, dashes = 0] = agent.action;
        const speed = BASKET.speed * (dashes ? DASH.speedUp : 1);
        basketX =
          SIDE / 2 +
          clamp(basketX - SIDE / 2 + clamp(steer, 1) * speed, SIDE / 2 - BASKET.halfWidth);
        if (dashes) agent.addReward(-DASH.cost);
        if (steps % FRUIT.every === 0) fruits.push({ x: world.random(2, SIDE - 2), y: 1 });
        for (const fruit of fruits) fruit.y += FRUIT.speed;
        if (fruits[0] && fruits[0].y >= BASKET.row) {
          const isCaught = Math.abs(fruits.shift()!.x - basketX) <= BASKET.halfWidth + 1;
          if (isCaught) agent.addReward(1);
        }
        if (++steps === EPISODE_STEPS) agent.endEpisode(true);
      },
    };
  },

  expert([pixels = []]) {
    const basket = lowest(pixels, WICKER, SIDE);
    const fruit = lowest(pixels, ORANGE, BASKET.row);
    const distance = basket && fruit ? fruit.x - basket.x : 0;
    return [clamp(distance / 3, 1), Number(Math.abs(distance) > 8)];
  },
};
