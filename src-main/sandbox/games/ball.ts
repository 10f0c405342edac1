import { clamp, STEP_SECONDS, vectorSensor, type Game } from '../game.ts';

const HALF_PLATE = 2.5;
const BALL_RADIUS = 0.5;
const DEGREE = Math.PI / 180;
const TILT_PER_STEP = DEGREE;
const MAX_TILT = 20 * DEGREE;
/** The plate drifts back to level, which makes it playable with keys. */
const LEVELLING = 0.99;
/** A rolling sphere speeds up at 5/7 of a sliding one's rate. */
const ROLLING = 5 / 7;
const GUST_EVERY = 125;
const EPISODE_STEPS = 1000;

/** The plate and the ball along one horizontal direction. A positive tilt rolls the ball forward. */
class Axis {
  tilt = 0;
  position = 0;
  velocity = 0;

  step(input: number, gravity: number): void {
    this.tilt = clamp(this.tilt * LEVELLING + clamp(input, 1) * TILT_PER_STEP, MAX_TILT);
    this.velocity += ROLLING * gravity * Math.sin(this.tilt) * STEP_SECONDS;
    this.position += this.velocity * STEP_SECONDS;
  }
}

/** Observations and actions are laid out as in Unity's 3DBall. A whole episode returns 20. */
export const ball: Game = {
  behaviorName: 'Ball',
  summary: 'Tilt a plate to keep a ball on it, through gusts of wind.',
  sensors: [vectorSensor(8)],
  actions: { continuous: 2, branches: [] },
  decisionPeriod: 5,
  agentsPerArena: 1,

  createArena(world) {
    const axes = [new Axis(), new Axis()] as const;
    const [x, z] = axes;
    let steps = 0;
    const agent = world.addAgent({
      beginEpisode() {
        steps = 0;
        for (const axis of axes) {
          axis.tilt = world.random(-8, 8) * DEGREE;
          axis.position = world.random(-1.2, 1.2);
          axis.velocity = 0;
        }
      },
      observe() {
        const height = BALL_RADIUS - x.position * Math.tan(x.tilt) - z.position * Math.tan(z.tilt);
        const fall = -x.velocity * Math.tan(x.tilt) - z.velocity * Math.tan(z.tilt);
        // In Unity's axes, a positive turn about z lifts the +x side, and one about x drops +z.
        const turns = [Math.sin(-x.tilt / 2), Math.sin(z.tilt / 2)];
        return [[...turns, x.position, height, z.position, x.velocity, fall, z.velocity]];
      },
    });
    return {
      step() {
        const gravity = world.parameter('gravity', 9.81);
        const [aboutZ = 0, aboutX = 0] = agent.action;
        x.step(-aboutZ, gravity);
        z.step(aboutX, gravity);
        if (++steps % GUST_EVERY === 0)
          for (const axis of axes) axis.velocity += world.random(-1, 1);

        const hasFallen = axes.some(({ position }) => Math.abs(position) > HALF_PLATE);
        agent.addReward(hasFallen ? -1 : STEP_SECONDS);
        if (!hasFallen && steps < EPISODE_STEPS) return;
        world.reportStat('Ball/Seconds', steps * STEP_SECONDS);
        agent.endEpisode(!hasFallen);
      },
    };
  },

  expert([vector = []]) {
    const [turnZ = 0, turnX = 0, x = 0, , z = 0, vx = 0, , vz = 0] = vector;
    const steer = (tilt: number, position: number, velocity: number): number => {
      const wanted = clamp(-0.2 * position - 0.28 * velocity, MAX_TILT);
      return clamp((wanted - tilt) / (5 * TILT_PER_STEP), 1);
    };
    return [-steer(-2 * turnZ, x, vx), steer(2 * turnX, z, vz)];
  },
};
