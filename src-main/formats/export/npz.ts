import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { describe, DESCRIPTION_KEY } from '../description.ts';
import { encodeNpyHeader } from '../npy.ts';
import type { DatasetWriter } from './dataset.ts';
import { bytesOf, coreFields, extraFields, newValues, type Dtype } from './fields.ts';

const DESCRS: Record<Dtype, string> = {
  float32: '<f4',
  uint8: '|u1',
  int32: '<i4',
  int64: '<i8',
  bool: '|b1',
};
/** Fixed, so that the same data gives the same bytes. */
const ENTRY = { mtime: new Date(2000, 0), mode: 0o100644, forceDosTimestamp: true };
const FASTEST = 1;

const keyFile = (name: string): string => `${name}.npz`;

export const npz: DatasetWriter = {
  entry: keyFile,
  keyFile,
  loader: (path) => `numpy.load(${path})`,
  limits: () => [],

  async write(dataset, outputs) {
    const { name, spec, profile } = dataset;
    const { steps, episodeLengths } = profile;
    // A zip holds one array after the other, so each is first collected in a file of its own.
    const arrays = [...coreFields(spec), ...extraFields(dataset)].map((field) => {
      const rows = steps + (field.per === 'frame' ? episodeLengths.length : 0);
      const file = outputs.create();
      file.append(encodeNpyHeader({ descr: DESCRS[field.dtype], shape: [rows, ...field.shape] }));
      return { field, file };
    });
    dataset.forEachStretch((stretch) => {
      for (const { field, file } of arrays) {
        file.append(bytesOf(newValues(field, stretch), field.dtype));
      }
    });

    const zip = new ZipFile();
    for (const { field, file } of arrays) {
      file.close();
      // Pictures shrink many times over; measured values hardly do.
      const compressionLevel = field.shape.length === 3 ? FASTEST : 0;
      const key = field.part ? `${field.name}.${field.part}` : field.name;
      zip.addFile(file.path, `${key}.npy`, { ...ENTRY, compressionLevel });
    }
    const addSmall = (key: string, descr: string, shape: number[], bytes: Uint8Array): void => {
      const npy = Buffer.concat([encodeNpyHeader({ descr, shape }), bytes]);
      zip.addBuffer(npy, `${key}.npy`, { ...ENTRY, compress: false });
    };
    const lengths = bytesOf(Int32Array.from(episodeLengths), 'int64');
    addSmall('episode_lengths', DESCRS.int64, [episodeLengths.length], lengths);
    const description = Buffer.from(describe(spec));
    addSmall(DESCRIPTION_KEY, `|S${description.length}`, [], description);
    zip.end();

    const archive = outputs.create(keyFile(name));
    archive.close();
    const destination = createWriteStream(archive.path);
    zip.on('error', (error: Error) => destination.destroy(error));
    await pipeline(zip.outputStream, destination);
  },
};
