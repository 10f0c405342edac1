// NumPy's file format: a preamble, a Python dict as text, and the values.
import { RetakeError } from '../demo/errors.ts';

const MAGIC = Buffer.from('\x93NUMPY', 'latin1');
const ALIGNMENT = 64;
const LENGTH_OFFSET = 8;
const VERSION_1_BYTES = 10;

/** Enough bytes to tell how long the header is. */
export const NPY_PREAMBLE_BYTES = 12;

export interface NpyHeader {
  /** Byte order, kind and size, such as `<f4`. */
  readonly descr: string;
  readonly shape: readonly number[];
  readonly isFortranOrder?: boolean;
}

export function encodeNpyHeader({ descr, shape }: NpyHeader): Buffer {
  const tuple = shape.map((size) => `${size},`).join(' ');
  const text = `{'descr': '${descr}', 'fortran_order': False, 'shape': (${tuple})}`;
  const length = Math.ceil((VERSION_1_BYTES + text.length + 1) / ALIGNMENT) * ALIGNMENT;
  const header = Buffer.alloc(length, ' ');
  header.set([...MAGIC, 1, 0]);
  header.writeUInt16LE(length - VERSION_1_BYTES, LENGTH_OFFSET);
  header.write(text, VERSION_1_BYTES);
  header.write('\n', length - 1);
  return header;
}

/** Counts the preamble too. */
export function npyHeaderLength(preamble: Buffer): number {
  if (!preamble.subarray(0, MAGIC.length).equals(MAGIC)) {
    throw new RetakeError('bad-table', 'An entry is no NumPy array.', 'Save it with numpy.savez.');
  }
  return preamble[MAGIC.length] === 1
    ? VERSION_1_BYTES + preamble.readUInt16LE(LENGTH_OFFSET)
    : NPY_PREAMBLE_BYTES + preamble.readUInt32LE(LENGTH_OFFSET);
}

/** The `descr` of a structured array comes back empty. */
export function decodeNpyHeader(header: Buffer): NpyHeader {
  const text = header.toString('latin1');
  const tuple = /'shape': *\(([^)]*)\)/.exec(text)?.[1];
  return {
    descr: /'descr': *'([^']*)'/.exec(text)?.[1] ?? '',
    shape: tuple?.match(/\d+/g)?.map(Number) ?? [],
    isFortranOrder: /'fortran_order': *True/.test(text),
  };
}
