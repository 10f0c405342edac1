import { imageSensor, type Game } from '../game.ts';

const BOARD = 6;
/** The view follows the player, and is wide enough to show the whole board from any corner. */
const REACH = BOARD - 1;
const VIEW = 2 * REACH + 1;
const EPISODE_STEPS = 40;

/** Also the channels of the grid sensor, which makes lava red, the coin green and walls blue. */
const Tile = { Lava: 0, Coin: 1, Wall: 2 } as const;
type Tile = (typeof Tile)[keyof typeof Tile];
type Cell = readonly [x: number, z: number];
type Board = (cell: Cell) => Tile | undefined;

/** By action: none, up, down, left, right, as in Unity's GridWorld. */
const MOVES: readonly Cell[] = [
  [0, 0],
  [0, 1],
  [0, -1],
  [-1, 0],
  [1, 0],
];

const plus = ([x, z]: Cell, [dx, dz]: Cell): Cell => [x + dx, z + dz];

/** Unity's grid sensor has +x in its top row, and +z in its last column. */
const pixelOf = ([dx, dz]: Cell): number => 3 * ((REACH - dx) * VIEW + REACH + dz);

/** The first move of a shortest safe way to the coin, or 0 if there is none. */
function firstMove(board: Board, start: Cell): number {
  const seen = new Set([start.join()]);
  const frontier = [{ cell: start, first: 0 }];
  for (const { cell, first } of frontier) {
    for (const [move, offset] of MOVES.entries()) {
      const next = plus(cell, offset);
      if (board(next) === Tile.Coin) return first || move;
      if (board(next) !== undefined || seen.has(next.join())) continue;
      seen.add(next.join());
      frontier.push({ cell: next, first: first || move });
    }
  }
  return 0;
}

export const maze: Game = {
  behaviorName: 'Maze',
  summary: 'Walk to the green coin, turn by turn, around walls and lava.',
  sensors: [imageSensor('GridSensor-OneHot', VIEW)],
  actions: { continuous: 0, branches: [MOVES.length] },
  decisionPeriod: 1,
  agentsPerArena: 1,

  createArena(world) {
    const tiles = new Map<string, Tile>();
    const board: Board = (cell) =>
      cell.every((value) => value >= 0 && value < BOARD) ? tiles.get(cell.join()) : Tile.Wall;
    const freeCell = (): Cell => {
      const cell = [
        Math.floor(world.random(0, BOARD)),
        Math.floor(world.random(0, BOARD)),
      ] as const;
      return board(cell) === undefined ? cell : freeCell();
    };
    let player: Cell = [0, 0];
    let steps = 0;

    const agent = world.addAgent({
      beginEpisode() {
        steps = 0;
        do {
          tiles.clear();
          for (const tile of [Tile.Coin, Tile.Lava, Tile.Lava, Tile.Wall, Tile.Wall, Tile.Wall]) {
            tiles.set(freeCell().join(), tile);
          }
          player = freeCell();
        } while (firstMove(board, player) === 0);
      },
      observe() {
        const pixels = new Array<number>(3 * VIEW * VIEW).fill(0);
        for (let dx = -REACH; dx <= REACH; dx++) {
          for (let dz = -REACH; dz <= REACH; dz++) {
            const tile = board(plus(player, [dx, dz]));
            if (tile !== undefined) pixels[pixelOf([dx, dz]) + tile] = 1;
          }
        }
        return [pixels];
      },
      mask: () => MOVES.map((move) => board(plus(player, move)) === Tile.Wall),
    });
    return {
      step() {
        const next = plus(player, MOVES[agent.action[0] ?? 0] ?? [0, 0]);
        if (board(next) !== Tile.Wall) player = next;
        const tile = board(player);
        agent.addReward(tile === Tile.Coin ? 1 : tile === Tile.Lava ? -1 : -0.01);
        if (tile !== undefined || ++steps === EPISODE_STEPS) agent.endEpisode(tile === undefined);
      },
    };
  },

  expert([pixels = []]) {
    const seen: Board = (cell) =>
      cell.some((value) => Math.abs(value) > REACH)
        ? Tile.Wall
        : Object.values(Tile).find((tile) => pixels[pixelOf(cell) + tile]);
    return [firstMove(seen, [0, 0])];
  },
};
