import { Missing, type Chunk } from '../../demo/model.ts';
import { sequence } from '../../demo/sequence.ts';

const MAX_VALUES = 2 ** 19;
const MAX_FRAMES = 3000;

/** One sensor's values, frame by frame. Each stretch is consecutive frames of one episode. */
export type Stretches = readonly (readonly Float32Array[])[];

/** The first frames of a sample, less any with a value that is missing or not finite. */
export function stretchesOf(sample: readonly Chunk[], sensor: number): Stretches {
  const stretches: Float32Array[][] = [];
  let frames = 0;
  for (const chunk of sample) {
    const column = chunk.observations[sensor];
    if (!(column instanceof Float32Array)) return [];
    const width = column.length / chunk.length;
    stretches.push([]);
    for (
      let row = 0;
      row < chunk.length && frames < Math.min(MAX_FRAMES, MAX_VALUES / width);
      row++, frames++
    ) {
      const values = column.subarray(row * width, (row + 1) * width);
      const isSound = !(chunk.missing[row]! & Missing.Observation) && values.every(Number.isFinite);
      if (isSound) stretches.at(-1)!.push(values);
      if (!isSound || chunk.ends[row]) stretches.push([]);
    }
  }
  return stretches.filter(({ length }) => length > 0);
}

/** Each frame with the one after it. */
export function transitionsOf(stretches: Stretches): (readonly [Float32Array, Float32Array])[] {
  return stretches.flatMap((rows) =>
    rows.slice(1).map((row, index) => [rows[index]!, row] as const),
  );
}

export function isFlag(value: number | undefined): boolean {
  return value === 0 || value === 1;
}

export function varies(rows: readonly Float32Array[], channel: number): boolean {
  return rows.some((row) => row[channel] !== rows[0]![channel]);
}

/** How many frames a vector stacks: the most for which each frame repeats the last, moved along. */
export function countStacks(stretches: Stretches, width: number): number {
  const changes = transitionsOf(stretches).filter(([before, after]) =>
    before.some((value, index) => value !== after[index]),
  );
  const fits = (stacks: number): boolean => {
    const step = width / stacks;
    const misfits = changes
      .slice(0, 200)
      .filter(
        ([before, after]) =>
          !after.subarray(0, -step).every((value, index) => value === before[index + step]),
      );
    return misfits.length <= Math.min(200, changes.length) / 20;
  };
  if (changes.length < 3) return 1;
  return (
    sequence(Math.min(width, 64) - 1, 2).findLast(
      (stacks) => width % stacks === 0 && fits(stacks),
    ) ?? 1
  );
}
