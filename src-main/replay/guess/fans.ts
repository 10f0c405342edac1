import { sequence } from '../../demo/sequence.ts';
import { isFlag } from './readings.ts';

const MAX_TAGS = 32;
/** Among other values, fewer rays than this could be chance. */
const LEAST_EMBEDDED_RAYS = 4;

export interface FanLayout {
  readonly start: number;
  readonly rays: number;
  readonly tags: number;
}

/** One flag for each tag, then one for a miss, then the distance. At most one flag is set. */
function isRay(rows: readonly Float32Array[], start: number, tags: number): boolean {
  return rows.every((row) => {
    let set = 0;
    for (let index = start; index <= start + tags; index++) {
      if (!isFlag(row[index])) return false;
      set += row[index]!;
    }
    const distance = row[start + tags + 1]!;
    // A miss has the distance 1, or up to ML-Agents 0.11 none.
    return (
      set <= 1 && distance >= 0 && distance <= 1.001 && (!row[start + tags] || isFlag(distance))
    );
  });
}

/** Flags alone can look like rays, but a distance between 0 and 1 cannot pass for a flag. */
function hasDistance(rows: readonly Float32Array[], start: number, tags: number): boolean {
  return rows.some((row) => !isFlag(row[start + tags + 1]));
}

/** Where rays lie in a vector. `isNamed` if the sensor's name says that it holds nothing else. */
export function findFan(
  rows: readonly Float32Array[],
  width: number,
  isNamed: boolean,
): FanLayout | undefined {
  const raysOf = ({ start, rays, tags }: FanLayout): number[] =>
    sequence(rays).map((ray) => start + ray * (tags + 2));
  const hits = (fan: FanLayout): number =>
    raysOf(fan).filter((start) => hasDistance(rows, start, fan.tags)).length;
  const missesAtTimes = (fan: FanLayout): boolean =>
    raysOf(fan).some((start) => rows.some((row) => row[start + fan.tags]));

  const whole = sequence(MAX_TAGS + 1)
    .map((tags) => ({ start: 0, rays: width / (tags + 2), tags }))
    .filter(({ rays }) => Number.isInteger(rays) && (isNamed || rays >= 3))
    .filter((fan) => raysOf(fan).every((start) => isRay(rows, start, fan.tags)))
    .filter((fan) => isNamed || (hits(fan) > 0 && (fan.tags > 0 || missesAtTimes(fan))));
  // Unity's sensor has an odd number of rays.
  const best = whole.find(({ rays }) => rays % 2 === 1) ?? whole[0];
  if (best) return best;

  let longest: FanLayout | undefined;
  for (const tags of sequence(MAX_TAGS, 1)) {
    const runs = new Array<number>(width + tags + 2).fill(0);
    for (let start = width - tags - 2; start >= 0; start--) {
      const rays = (runs[start] = isRay(rows, start, tags) ? runs[start + tags + 2]! + 1 : 0);
      const fan = { start, rays, tags };
      if (rays >= LEAST_EMBEDDED_RAYS && rays > (longest?.rays ?? 0) && 2 * hits(fan) > rays)
        longest = fan;
    }
  }
  return longest;
}
