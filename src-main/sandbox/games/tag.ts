import {
  clamp,
  STEP_SECONDS,
  vectorSensor,
  type AgentHandle,
  type Game,
  type World,
} from '../game.ts';

const HALF_FIELD = 8;
const RADIUS = 0.6;
const SPEED = 5;
const TURN_RATE = 2.5;
const COINS = 6;
const RAY = { perSide: 6, maxDegrees: 72, length: 14 } as const;
const TAGS = ['coin', 'foe', 'wall'] as const;
const VALUES_PER_RAY = TAGS.length + 2;
const ZAP = { range: 5, reloadSteps: 75 } as const;
const RESPAWN_STEPS = 75;
const ROUND_STEPS = 1500;

/** Unity's order: ahead, then right and left in turn. Positive is to the right. */
const RAY_ANGLES = Array.from({ length: 2 * RAY.perSide + 1 }, (_, ray) => {
  const degrees = (Math.ceil(ray / 2) * RAY.maxDegrees) / RAY.perSide;
  return ((ray % 2 ? degrees : -degrees) * Math.PI) / 180;
});

interface Point {
  x: number;
  z: number;
}

interface Hit {
  readonly tag: (typeof TAGS)[number];
  readonly distance: number;
  readonly runner?: Runner;
}

class Runner implements Point {
  x = 0;
  z = 0;
  heading = 0;
  reload = 0;
  downtime = 0;
  readonly team: number;
  readonly agent: AgentHandle;

  constructor(field: Field, world: World, index: number) {
    this.team = index % 2;
    this.agent = world.addAgent({
      team: this.team,
      group: this.team + 1,
      decisionOffset: index,
      beginEpisode: () => {
        Object.assign(this, field.freeSpot(), { heading: world.random(0, 2 * Math.PI), reload: 0 });
      },
      observe: () => [
        RAY_ANGLES.flatMap((angle) => {
          const { tag, distance } = field.cast(this, angle);
          const isMiss = distance > RAY.length;
          return [
            ...TAGS.map((name) => Number(!isMiss && name === tag)),
            Number(isMiss),
            Math.min(1, distance / RAY.length),
          ];
        }),
        [this.reload / ZAP.reloadSteps],
      ],
    });
  }
}

class Field {
  readonly #world: World;
  readonly #runners: Runner[];
  readonly #coins: Point[];
  #steps = 0;

  constructor(world: World) {
    this.#world = world;
    this.#coins = Array.from({ length: COINS }, () => this.freeSpot());
    this.#runners = Array.from(
      { length: tag.agentsPerArena },
      (_, index) => new Runner(this, world, index),
    );
  }

  freeSpot(): Point {
    const reach = HALF_FIELD - 1;
    return { x: this.#world.random(-reach, reach), z: this.#world.random(-reach, reach) };
  }

  /** The nearest thing along a ray from `runner`. Teammates let it pass. */
  cast(runner: Runner, angle: number): Hit {
    const [dx, dz] = [Math.sin(runner.heading + angle), Math.cos(runner.heading + angle)];
    const toWall = (from: number, direction: number): number =>
      (HALF_FIELD - from * Math.sign(direction)) / Math.abs(direction);
    const toDisc = ({ x, z }: Point): number => {
      const along = (x - runner.x) * dx + (z - runner.z) * dz;
      return along > 0 && Math.abs((x - runner.x) * dz - (z - runner.z) * dx) < RADIUS
        ? along
        : Infinity;
    };
    const hits: Hit[] = [
      { tag: 'wall', distance: Math.min(toWall(runner.x, dx), toWall(runner.z, dz)) },
      ...this.#coins.map((coin): Hit => ({ tag: 'coin', distance: toDisc(coin) })),
      ...this.#runners
        .filter(({ team, agent }) => team !== runner.team && agent.isEnabled)
        .map((foe): Hit => ({ tag: 'foe', distance: toDisc(foe), runner: foe })),
    ];
    return hits.reduce((nearest, hit) => (hit.distance < nearest.distance ? hit : nearest));
  }

  reset(): void {
    this.#steps = 0;
  }

  step(): void {
    for (const runner of this.#runners) {
      if (runner.agent.isEnabled) this.#play(runner);
      else if (--runner.downtime === 0) runner.agent.setEnabled(true);
    }
    if (++this.#steps < ROUND_STEPS) return;
    this.reset();
    for (const { agent } of this.#runners) if (agent.isEnabled) agent.endEpisode(true);
  }

  #play(runner: Runner): void {
    const [run = 0, turn = 0, zaps = 0] = runner.agent.action;
    runner.heading += ([0, -1, 1][turn] ?? 0) * TURN_RATE * STEP_SECONDS;
    const stride = ([0, 1, -0.5][run] ?? 0) * SPEED * STEP_SECONDS;
    runner.x = clamp(runner.x + Math.sin(runner.heading) * stride, HALF_FIELD - RADIUS);
    runner.z = clamp(runner.z + Math.cos(runner.heading) * stride, HALF_FIELD - RADIUS);

    for (const coin of this.#coins) {
      if (Math.hypot(coin.x - runner.x, coin.z - runner.z) > 2 * RADIUS) continue;
      Object.assign(coin, this.freeSpot());
      runner.agent.addReward(1);
      for (const { team, agent } of this.#runners) {
        if (team === runner.team && agent.isEnabled) agent.addGroupReward(1);
      }
    }

    runner.reload = Math.max(0, runner.reload - 1);
    if (!zaps || runner.reload > 0) return;
    runner.reload = ZAP.reloadSteps;
    const { runner: foe, distance } = this.cast(runner, 0);
    if (!foe || distance > ZAP.range) return;
    foe.downtime = RESPAWN_STEPS;
    foe.agent.addReward(-1);
    foe.agent.setEnabled(false);
  }
}

/** Each runner decides on a step of its own, and comes back from a zap under a new id. */
export const tag: Game = {
  behaviorName: 'Tag',
  summary: 'Two against two: gather coins by ray sight, and zap the other team out of play.',
  sensors: [
    vectorSensor(RAY_ANGLES.length * VALUES_PER_RAY, 'RayPerceptionSensor'),
    vectorSensor(1),
  ],
  actions: { continuous: 0, branches: [3, 3, 2] },
  decisionPeriod: 5,
  agentsPerArena: 4,
  createArena: (world) => new Field(world),

  expert([rays = []]) {
    const sights = RAY_ANGLES.map((angle, ray) => {
      const [coin, foe, , , share = 1] = rays.slice(ray * VALUES_PER_RAY);
      return { angle, coin, foe, distance: share * RAY.length };
    });
    const [nearest] = sights.filter(({ coin }) => coin).sort((a, b) => a.distance - b.distance);
    const zaps = Number(sights[0]!.foe === 1 && sights[0]!.distance < ZAP.range);
    if (!nearest) return [0, 2, zaps];
    const turn = nearest.angle === 0 ? 0 : nearest.angle < 0 ? 1 : 2;
    return [Number(Math.abs(nearest.angle) < 0.7), turn, zaps];
  },
};
