import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DataType, tableFromIPC, type Table, type Vector } from 'apache-arrow';
import { systemCode } from '../../demo/errors.ts';
import type { Leaf, MinariStorage } from './minari.ts';
import { badTable, TABLE_LIMITS } from './table.ts';

export function arrowStorage(folder: string): MinariStorage {
  const infos = readEpisode(folder, 0).schema.fields.find(({ name }) => name === 'infos');
  return {
    infos: (DataType.isStruct(infos?.type) ? infos.type.children : []).map(({ name, type }) => ({
      name,
      path: ['infos', name],
      shape: DataType.isFixedSizeList(type) ? [type.listSize] : [],
    })),
    *frames(episode, leaves) {
      const table = readEpisode(folder, episode);
      const vectors = leaves.map(({ path }) => vectorAt(table, path) ?? damaged(episode));
      for (let row = 0; row < table.numRows; row++) {
        yield vectors.map((vector, index) => {
          // Arrow's columns are equally long, so the last action is padding.
          if (row === table.numRows - 1 && leaves[index]!.path[0] === 'actions') return undefined;
          const cell: unknown = vector.get(row);
          return typeof cell === 'object' ? ((cell as Vector | null)?.toArray() as unknown) : cell;
        });
      }
    },
  };
}

function readEpisode(folder: string, episode: number): Table {
  const own = join(folder, String(episode));
  try {
    const path = join(own, readdirSync(own).find((name) => /^part-.*\.arrow$/.test(name)) ?? '');
    if (statSync(path).size <= TABLE_LIMITS.episodeBytes) return tableFromIPC(readFileSync(path));
  } catch (error) {
    if (systemCode(error) === 'EACCES') throw error;
    damaged(episode);
  }
  throw badTable(`Episode ${episode} is larger than 2 GiB.`, 'Save the dataset as hdf5 or npz.');
}

function vectorAt(table: Table, [column, ...members]: Leaf['path']): Vector | null | undefined {
  return members.reduce<Vector | null | undefined>(
    (vector, member) => vector?.getChild(String(member)),
    table.getChild(String(column)),
  );
}

function damaged(episode: number): never {
  throw badTable(`Episode ${episode} is missing or damaged.`, 'Check that Minari opens it.');
}
