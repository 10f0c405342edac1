import { sequence } from '../../demo/sequence.ts';
import type { BodyDraft } from '../scene-binding.ts';
import { isFlag, transitionsOf, varies, type Stretches } from './readings.ts';

const MAX_CHANNELS = 64;
const MAX_BODIES = 4;
const LEAST_TRANSITIONS = 12;
const AXES = ['x', 'y', 'z', 'w'];
/** How closely a value must follow another's change to count as its velocity. */
const VELOCITY_CORRELATION = 0.8;
/** A position moves less in a step than this share of its spread. */
const SMOOTH_STEP = 0.3;

type Triple = [number | null, number | null, number | null];

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function centred(values: readonly number[]): number[] {
  const middle = mean(values);
  return values.map((value) => value - middle);
}

function correlation(first: readonly number[], second: readonly number[]): number {
  const [a, b] = [centred(first), centred(second)];
  const product = (x: number[], y: number[]): number =>
    mean(x.map((value, index) => value * y[index]!));
  return product(a, b) / Math.sqrt(product(a, a) * product(b, b));
}

/** Looks through a vector for what moves like a body. Each value is given one meaning at most. */
export class BodyFinder {
  readonly names: string[];
  readonly bodies: BodyDraft[] = [];
  readonly #rows: readonly Float32Array[];
  readonly #transitions: ReturnType<typeof transitionsOf>;
  readonly #free: Set<number>;

  constructor(stretches: Stretches, width: number, channels: readonly number[]) {
    this.#rows = stretches.flat();
    this.#transitions = transitionsOf(stretches);
    this.names = new Array<string>(width).fill('');
    this.#free = new Set(channels.slice(0, MAX_CHANNELS));
    if (this.#transitions.length < LEAST_TRANSITIONS) return;

    const rotations = this.#findRotations();
    const groups = this.#findOneHotGroups();
    for (const size of [3, 2]) this.#findMovers(size);
    if (channels.length <= 16) this.#findPlaces();
    for (const rotation of rotations) {
      // A rotation usually follows or precedes the position of its body.
      const owner = this.bodies.find(
        ({ position, rotation: own }) =>
          !own &&
          position?.some(
            (channel) =>
              channel !== null && (channel === rotation[0] - 1 || channel === rotation[3] + 1),
          ),
      );
      const body =
        owner ?? (this.bodies.length === 1 && rotations.length === 1 ? this.bodies[0] : undefined);
      if (body) Object.assign(body, { rotation, shape: 'arrow' });
    }
    const [group] = groups;
    if (this.bodies.length > 0) return;
    if (group && group.count > width / 2)
      this.bodies.push({ name: 'State', oneHot: group, hasTrail: true });
    else if (rotations[0] && width <= 8)
      this.bodies.push({ name: 'Rotation', shape: 'arrow', rotation: rotations[0] });
  }

  /** Each run of `size` neighbours that is still free when its turn comes. */
  *#runs(size: number): Generator<number[]> {
    for (const start of [...this.#free]) {
      const run = sequence(size, start);
      if (run.every((channel) => this.#free.has(channel))) yield run;
    }
  }

  #claim(run: readonly number[], nameOf: (place: number) => string): void {
    run.forEach((channel, place) => {
      this.#free.delete(channel);
      this.names[channel] = nameOf(place);
    });
  }

  #isContinuous(channel: number): boolean {
    return varies(this.#rows, channel) && new Set(this.#rows.map((row) => row[channel])).size > 4;
  }

  #isSmooth(channel: number): boolean {
    const spread = mean(centred(this.#rows.map((row) => row[channel]!)).map(Math.abs));
    const step = mean(
      this.#transitions.map(([from, to]) => Math.abs(to[channel]! - from[channel]!)),
    );
    return step < SMOOTH_STEP * spread;
  }

  /** The share of steps on which a value changes. */
  #activity(channel: number): number {
    return mean(this.#transitions.map(([from, to]) => Number(from[channel] !== to[channel])));
  }

  #findRotations(): [number, number, number, number][] {
    const found: [number, number, number, number][] = [];
    const isUnit = (run: number[]): boolean =>
      this.#rows.every(
        (row) => Math.abs(Math.hypot(...run.map((channel) => row[channel]!)) - 1) < 0.002,
      );
    for (const run of this.#runs(4)) {
      // A unit direction beside a zero has length 1 too. Only a turn about y looks like one.
      const isDirection = isUnit(run.slice(1)) && !isUnit([run[1]!, run[3]!]);
      if (!isUnit(run) || !this.#isContinuous(run[3]!) || isDirection) continue;
      found.push(run as [number, number, number, number]);
      this.#claim(run, (place) => `rotation ${found.length} ${AXES[place]!}`);
    }
    return found;
  }

  #findOneHotGroups(): { start: number; count: number }[] {
    const groups: { start: number; count: number }[] = [];
    for (const [start = 0] of this.#runs(1)) {
      const sums = this.#rows.map(() => 0);
      let end = start;
      const fits = (row: Float32Array, index: number): boolean =>
        isFlag(row[end]) && sums[index]! + row[end]! <= 1;
      for (; this.#free.has(end) && this.#rows.every(fits); end++)
        this.#rows.forEach((row, index) => (sums[index]! += row[end]!));
      const run = sequence(end - start, start);
      if (run.length < 3 || sums.includes(0) || !run.some((channel) => varies(this.#rows, channel)))
        continue;
      groups.push({ start, count: run.length });
      this.#claim(run, (place) => `group ${groups.length} is ${place}`);
    }
    return groups;
  }

  #isVelocityOf(position: number, velocity: number): boolean {
    const moves = this.#transitions.map(([from, to]) => to[position]! - from[position]!);
    const speeds = this.#transitions.map(([from, to]) => to[velocity]! + from[velocity]!);
    return correlation(moves, speeds) > VELOCITY_CORRELATION;
  }

  /** Positions whose change other values follow. A velocity may leave out y. */
  #findMovers(size: number): void {
    for (const run of this.#runs(size)) {
      const ends = [run[0]!, run.at(-1)!];
      if (!ends.every((channel) => this.#isContinuous(channel))) continue;
      const velocity = [...this.#runs(size), ...this.#runs(2)].find(
        (other) =>
          !other.some((channel) => run.includes(channel)) &&
          this.#isVelocityOf(ends[0]!, other[0]!) &&
          this.#isVelocityOf(ends[1]!, other.at(-1)!),
      );
      if (velocity) this.#addBody(run, velocity);
    }
  }

  /** Without a velocity to vouch for it, a position must move smoothly, or jump only now and then. */
  #findPlaces(): void {
    const isPlace = (channel: number): boolean =>
      varies(this.#rows, channel) &&
      !this.#rows.every((row) => isFlag(row[channel])) &&
      this.#isSmooth(channel);
    const isAlike = (a: number, b: number): boolean =>
      this.#activity(a) < 0.1 === this.#activity(b) < 0.1;
    const hasFewValues = this.#free.size <= 6;
    for (const size of [3, 2]) {
      for (const run of this.#runs(size)) {
        const [x = 0, y = 0] = run;
        const z = run.at(-1)!;
        if (!isPlace(x) || !isPlace(z) || !isAlike(x, z)) continue;
        const range = (channel: number): number => {
          const values = this.#rows.map((row) => row[channel]!);
          return Math.max(...values) - Math.min(...values);
        };
        const isLevel = range(y) < 0.25 * Math.min(range(x), range(z));
        if (size === 3 ? isLevel : hasFewValues && this.names.length % 2 === 0 && x % 2 === 0)
          this.#addBody(run);
      }
    }
    if (!this.bodies.some(({ hasTrail }) => hasTrail)) this.bodies.length = 0;
  }

  #addBody(position: number[], velocity?: number[]): void {
    if (this.bodies.length === MAX_BODIES) return;
    const moves = this.#activity(position[0]!) >= 0.1 || velocity !== undefined;
    const name = `${moves ? 'Body' : 'Place'} ${this.bodies.length + 1}`;
    // Two values lie on the ground.
    const spread = (run: number[]): Triple =>
      run.length === 3 ? (run as Triple) : [run[0]!, null, run[1]!];
    const axis = (run: number[], place: number): string =>
      AXES[run.length === 3 ? place : 2 * place]!;
    this.#claim(position, (place) => `${name.toLowerCase()} ${axis(position, place)}`);
    if (velocity)
      this.#claim(velocity, (place) => `${name.toLowerCase()} velocity ${axis(velocity, place)}`);
    this.bodies.push({
      name,
      shape: moves ? 'sphere' : 'box',
      position: spread(position),
      velocity: velocity && spread(velocity),
      hasTrail: moves,
    });
  }
}
