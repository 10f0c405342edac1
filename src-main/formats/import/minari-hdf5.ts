import { join } from 'node:path';
import { Dataset, File, ready } from 'h5wasm/node';
import { valueCount } from '../../demo/spec.ts';
import {
  framesOf,
  orDamaged,
  type EpisodeArray,
  type Leaf,
  type MinariStorage,
} from './minari-storage.ts';

export async function hdf5Storage(folder: string): Promise<MinariStorage> {
  // Otherwise the library prints its failures and carries on.
  (await ready).activate_throwing_error_handler();
  return {
    infos: [],
    *frames(episode, leaves) {
      const file = orDamaged(episode, () => new File(join(folder, 'main_data.hdf5'), 'r'));
      try {
        const arrays = leaves.map((leaf) => orDamaged(episode, () => arrayOf(file, episode, leaf)));
        yield* framesOf(episode, arrays);
      } finally {
        file.close();
      }
    },
  };
}

function arrayOf(file: File, episode: number, { path }: Leaf): EpisodeArray | undefined {
  const parts = path.map((part) => (typeof part === 'number' ? `_index_${part}` : part));
  const found = file.get([`episode_${episode}`, ...parts].join('/'));
  if (!(found instanceof Dataset)) return undefined;
  const [rows = 0, ...shape] = found.shape!;
  return {
    rows,
    width: valueCount(shape),
    read: (first, count) => found.slice([[first, first + count]]) as Float32Array,
  };
}
