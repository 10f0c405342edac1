import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { DESCRIPTION_KEY } from '../description.ts';
import { hasJpegShape } from '../minari-pictures.ts';
import type { Leaf, MinariStorage } from './minari-storage.ts';
import { badTable, type Row, type Table } from './table.ts';
import { readMetadata } from './text.ts';

const METADATA = 'metadata.json';

const SCALARS = ['rewards', 'terminations', 'truncations'];

const metadataSchema = z.object({
  data_format: z._default(z.string(), 'hdf5'),
  total_episodes: z.int(),
  observation_space: z.string(),
  action_space: z.string(),
  jpeg_encoding: z.optional(z.boolean()),
  minari_version: z.optional(z.string()),
  [DESCRIPTION_KEY]: z.optional(z.string()),
});

const spaceSchema = z.object({
  type: z.string(),
  dtype: z.optional(z.string()),
  shape: z.optional(z.array(z.int())),
  n: z.optional(z.union([z.int(), z.array(z.int())])),
  nvec: z.optional(z.array(z.int())),
  subspaces: z.optional(z.union([z.array(z.unknown()), z.record(z.string(), z.unknown())])),
});

/** `path` is a dataset's folder, or the `data` folder within it. */
export async function openMinari(path: string): Promise<Table> {
  const folder = [join(path, 'data'), path].find((place) => existsSync(join(place, METADATA)));
  if (!folder) {
    throw badTable(
      `This folder is no Minari dataset: it has no data/${METADATA}.`,
      'Choose the folder of one dataset, or a .csv, .jsonl or .npz file.',
    );
  }
  const { metadata, observations, actions } = parse(await readMetadata(join(folder, METADATA)));
  const mayHoldJpegs =
    metadata.jpeg_encoding ?? !/^0\.(4\.|5\.[012]$)/.test(metadata.minari_version ?? '');
  if (mayHoldJpegs && observations.some(isStoredAsJpeg)) {
    throw badTable(
      'Its pictures are stored as JPEGs, which Retake does not read.',
      'Collect it with jpeg_encoding=False, or save its arrays as npz.',
    );
  }
  const storage = await openStorage(folder, metadata.data_format);
  const scalars = SCALARS.map((name) => ({ name, path: [name], shape: [] }));
  // Only Retake's own infos are known to mean what their names say.
  const infos = metadata[DESCRIPTION_KEY] ? storage.infos : [];
  const leaves = [...observations, ...actions, ...scalars, ...infos];
  return {
    columns: [...leaves, { name: 'episode', shape: [] }],
    description: metadata[DESCRIPTION_KEY],
    *rows(): Generator<Row> {
      for (let episode = 0; episode < metadata.total_episodes; episode++) {
        let step = 0;
        for (const cells of storage.frames(episode, leaves)) {
          yield { place: `step ${step++} of episode ${episode}`, cells: [...cells, episode] };
        }
      }
    },
  };
}

async function openStorage(folder: string, format: string): Promise<MinariStorage> {
  if (format === 'arrow') return (await import('./minari-arrow.ts')).arrowStorage(folder);
  if (format === 'hdf5') return (await import('./minari-hdf5.ts')).hdf5Storage(folder);
  throw badTable(
    `Its data format is "${format}", and Retake reads hdf5 and arrow.`,
    'Save it in one of those.',
  );
}

function parse(text: string): {
  metadata: z.infer<typeof metadataSchema>;
  observations: Leaf[];
  actions: Leaf[];
} {
  // Python writes the limits of an unbounded space as a bare word.
  const space = (json: string): unknown => JSON.parse(json.replace(/\bInfinity\b(?!")/g, '0'));
  try {
    const metadata = metadataSchema.parse(JSON.parse(text));
    return {
      metadata,
      observations: leavesOf(space(metadata.observation_space), ['observations']),
      actions: leavesOf(space(metadata.action_space), ['actions']),
    };
  } catch {
    throw badTable(
      `Its ${METADATA} is damaged, or does not declare both spaces.`,
      'Check that Minari opens it.',
    );
  }
}

/** Spaces that hold no numbers, such as Text, have none. */
function leavesOf(json: unknown, path: Leaf['path']): Leaf[] {
  const {
    type,
    dtype = '',
    shape = [],
    n = [],
    nvec = [],
    subspaces = {},
  } = spaceSchema.parse(json);
  const leaf = { name: path.join('.'), path };
  const sizes = [n].flat();
  switch (type) {
    case 'Box':
      return [{ ...leaf, shape, type: dtype === 'uint8' ? 'byte' : 'float' }];
    case 'Discrete':
      return [{ ...leaf, shape: [], type: 'integer', branches: sizes }];
    case 'MultiDiscrete':
      return [{ ...leaf, shape: [nvec.length], type: 'integer', branches: nvec }];
    case 'MultiBinary':
      return [{ ...leaf, shape: sizes, type: 'integer' }];
    default:
      return Object.entries(subspaces).flatMap(([key, subspace]) =>
        leavesOf(subspace, [...path, type === 'Tuple' ? Number(key) : key]),
      );
  }
}

function isStoredAsJpeg({ type, shape }: Leaf): boolean {
  return type === 'byte' && hasJpegShape(shape);
}
