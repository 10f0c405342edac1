import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { withFileSource } from '../../demo/file.ts';
import { batchesIn, type ArrowArray } from './arrow-reader.ts';
import { framesOf, orDamaged, type EpisodeArray, type MinariStorage } from './minari-storage.ts';

export function arrowStorage(folder: string): MinariStorage {
  const [first = []] = openEpisode(folder, 0).batches;
  return {
    infos: first
      .filter(({ path }) => path[0] === 'infos' && path.length === 2)
      .map(({ path, width }) => ({ name: path[1]!, path, shape: width > 1 ? [width] : [] })),
    *frames(episode, leaves) {
      const { path, batches } = openEpisode(folder, episode);
      for (const batch of batches) {
        const toArray = (found: ArrowArray): EpisodeArray => ({
          // Arrow's columns are equally long, so the last action is padding.
          rows: found.rows - Number(found.path[0] === 'actions' && batch === batches.at(-1)),
          width: found.width,
          read: (row, rows) => withFileSource(path, (source) => found.read(source, row, rows)),
        });
        const arrays = leaves.map((leaf) => {
          const isWanted = (found: ArrowArray): boolean => found.path.join() === leaf.path.join();
          return toArray(orDamaged(episode, () => batch.find(isWanted)));
        });
        yield* framesOf(episode, arrays);
      }
    },
  };
}

function openEpisode(folder: string, episode: number): { path: string; batches: ArrowArray[][] } {
  return orDamaged(episode, () => {
    const own = join(folder, String(episode));
    const [name, ...others] = readdirSync(own).filter((one) => /^part-.*\.arrow$/.test(one));
    if (!name || others.length > 0) return undefined;
    const path = join(own, name);
    return { path, batches: withFileSource(path, batchesIn) };
  });
}
