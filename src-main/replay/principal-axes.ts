import { randomLcg } from 'd3-random';

const ROUNDS = 40;
/** A direction that explains less than this is rounding noise. */
const LEAST_SHARE = 1e-4;

export interface Axis {
  /** A row's coordinate is its dot product with these, less `offset`. */
  readonly weights: Float32Array;
  readonly offset: number;
  /** Of the variance, with every channel standardised. */
  readonly share: number;
}

function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index]! * b[index]!;
  return sum;
}

function addScaled(target: Float64Array, source: Float64Array, factor: number): void {
  for (let index = 0; index < target.length; index++) target[index]! += factor * source[index]!;
}

export function project(row: ArrayLike<number>, { weights, offset }: Axis): number {
  return dot(weights, row) - offset;
}

/** The first principal components, by power iteration. Fewer if the rows span fewer dimensions. */
export function principalAxes(given: readonly Float32Array[], count: number): Axis[] {
  const rows = given
    .filter((row) => row.every(Number.isFinite))
    .map((row) => new Float64Array(row));
  const width = rows[0]?.length ?? 0;
  const means = new Float64Array(width);
  for (const row of rows) addScaled(means, row, 1 / rows.length);
  for (const row of rows) addScaled(row, means, -1);
  const scales = means.map((mean, channel) => {
    const spread = Math.sqrt(rows.reduce((sum, row) => sum + row[channel]! ** 2, 0) / rows.length);
    return spread > 1e-6 * (Math.abs(mean) + 1e-3) ? 1 / spread : 0;
  });
  for (const row of rows)
    for (let channel = 0; channel < width; channel++) row[channel]! *= scales[channel]!;
  const total = rows.length * scales.filter(Boolean).length;

  const random = randomLcg(0.5);
  const axes: Axis[] = [];
  while (axes.length < count) {
    let direction = means.map(() => random());
    let variance = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const next = new Float64Array(width);
      for (const row of rows) addScaled(next, row, dot(row, direction));
      variance = Math.sqrt(dot(next, next));
      direction = next.map((value) => value / variance);
    }
    if (!(variance / total > LEAST_SHARE)) break;
    for (const row of rows) addScaled(row, direction, -dot(row, direction));
    const weights = Float32Array.from(direction, (value, channel) => value * scales[channel]!);
    axes.push({ weights, offset: dot(weights, means), share: variance / total });
  }
  return axes;
}
