import { join } from 'node:path';
import { Dataset, File, ready } from 'h5wasm/node';
import { valueCount } from '../../demo/spec.ts';
import type { Leaf, MinariStorage } from './minari.ts';
import { badTable } from './table.ts';

const DATA_FILE = 'main_data.hdf5';
/** Read at once from each array. */
const BLOCK_VALUES = 2 ** 19;

export async function hdf5Storage(folder: string): Promise<MinariStorage> {
  // Otherwise the library prints its failures and carries on.
  (await ready).activate_throwing_error_handler();
  return {
    infos: [],
    *frames(episode, leaves) {
      const file = orDamaged(episode, () => new File(join(folder, DATA_FILE), 'r'));
      try {
        const arrays = leaves.map((leaf) => orDamaged(episode, () => arrayOf(file, episode, leaf)));
        const widths = arrays.map(({ shape }) => valueCount(shape!.slice(1)));
        const frames = Math.max(...arrays.map(({ shape }) => shape![0]!));
        const blockRows = Math.ceil(BLOCK_VALUES / Math.max(...widths));
        for (let first = 0; first < frames; first += blockRows) {
          const blocks = arrays.map((array) =>
            orDamaged(episode, () => array.slice([[first, first + blockRows]]) as Float32Array),
          );
          for (let row = 0; row < Math.min(blockRows, frames - first); row++) {
            yield blocks.map((block, index) =>
              block.slice(row * widths[index]!, (row + 1) * widths[index]!),
            );
          }
        }
      } finally {
        file.close();
      }
    },
  };
}

function arrayOf(file: File, episode: number, { path }: Leaf): Dataset | undefined {
  const parts = path.map((part) => (typeof part === 'number' ? `_index_${part}` : part));
  const found = file.get([`episode_${episode}`, ...parts].join('/'));
  return found instanceof Dataset ? found : undefined;
}

function orDamaged<Value>(episode: number, read: () => Value | undefined): Value {
  try {
    const value = read();
    if (value !== undefined) return value;
  } catch {
    // The library's message is a stack of its C functions.
  }
  throw badTable(
    `Episode ${episode} cannot be read from ${DATA_FILE}.`,
    'Check that Minari opens it.',
  );
}
