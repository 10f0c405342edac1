// What Minari's two ways of storing an episode have in common.
import { systemCode } from '../../demo/errors.ts';
import type { Numbers } from './arrow-reader.ts';
import { badTable, type Column } from './table.ts';

/** Read at once from each array. */
const BLOCK_VALUES = 2 ** 19;

/** A space that has no others within it. */
export interface Leaf extends Column {
  /** Members of a Tuple go by their number. */
  readonly path: readonly (string | number)[];
}

export interface MinariStorage {
  /** The arrays of `infos` in the first episode. */
  readonly infos: readonly Leaf[];
  /** The cells of each of an episode's N + 1 frames. The last has no action. */
  frames(episode: number, leaves: readonly Leaf[]): Iterable<unknown[]>;
}

export interface EpisodeArray {
  readonly rows: number;
  /** The values in a row. */
  readonly width: number;
  read(firstRow: number, rows: number): Numbers;
}

/** A row of each array at a time. Those that end early leave their cells empty. */
export function* framesOf(episode: number, arrays: readonly EpisodeArray[]): Generator<unknown[]> {
  const frames = Math.max(...arrays.map(({ rows }) => rows));
  const blockRows = Math.ceil(BLOCK_VALUES / Math.max(...arrays.map(({ width }) => width)));
  for (let first = 0; first < frames; first += blockRows) {
    const blocks = arrays.map((array) => {
      const rows = Math.min(blockRows, array.rows - first);
      return rows > 0 ? orDamaged(episode, () => array.read(first, rows)) : [];
    });
    for (let row = 0; row < Math.min(blockRows, frames - first); row++) {
      yield arrays.map(({ width }, index) => blocks[index]!.slice(row * width, (row + 1) * width));
    }
  }
}

/** What the libraries say of a damaged file means nothing to its owner. */
export function orDamaged<Value>(episode: number, read: () => Value | undefined): Value {
  try {
    const value = read();
    if (value !== undefined) return value;
  } catch (error) {
    if (systemCode(error) === 'EACCES') throw error;
  }
  throw badTable(
    `Episode ${episode} is missing or damaged, or holds values that Retake does not read.`,
    'Check that Minari opens it; if it does, save its arrays as npz.',
  );
}
