// The arrays of an npz archive, read a row at a time.
import type yauzl from 'yauzl';
import { valueCount } from '../../demo/spec.ts';
import { decodeNpyHeader, NPY_PREAMBLE_BYTES, npyHeaderLength } from '../npy.ts';
import { badTable, TABLE_LIMITS, type Column } from './table.ts';

const KINDS = {
  f4: Float32Array,
  f8: Float64Array,
  b1: Uint8Array,
  u1: Uint8Array,
  i1: Int8Array,
  u2: Uint16Array,
  i2: Int16Array,
  u4: Uint32Array,
  i4: Int32Array,
  u8: BigUint64Array,
  i8: BigInt64Array,
};
type Kind = keyof typeof KINDS;

export interface NpyArray {
  readonly name: string;
  readonly column: Column;
  readonly rows: number;
  /** Why its values cannot be read, if they cannot. */
  readonly fault?: string;
  readonly kind: Kind;
  readonly entry: yauzl.Entry;
  readonly headerLength: number;
}

export async function arraysIn(zip: yauzl.ZipFile): Promise<NpyArray[]> {
  const arrays = [];
  for await (const entry of zip.eachEntry()) {
    if (!entry.fileName.endsWith('.npy') || entry.fileName.startsWith('__MACOSX/')) continue;
    const headerLength = npyHeaderLength(await firstBytes(zip, entry, 0, NPY_PREAMBLE_BYTES));
    const header = decodeNpyHeader(await firstBytes(zip, entry, 0, headerLength));
    const [rows = 0, ...shape] = header.shape;
    const name = entry.fileName.slice(0, -'.npy'.length);
    const kind = header.descr.replace(/^[<|]/, '') as Kind;
    const type = kind === 'u1' ? 'byte' : kind.startsWith('f') ? 'float' : 'integer';
    const fault = !Object.hasOwn(KINDS, kind)
      ? `is of a type that Retake does not read (${header.descr})`
      : header.isFortranOrder && shape.length > 0
        ? 'is stored column by column'
        : valueCount(shape) === 0
          ? 'has empty rows'
          : undefined;
    const column: Column = { name, shape, type };
    arrays.push({ name, column, rows, fault, kind, entry, headerLength });
  }
  return arrays;
}

export async function* rowsOf(
  zip: yauzl.ZipFile,
  { entry, headerLength, column, rows, kind }: NpyArray,
): AsyncGenerator<ArrayLike<number | bigint>, void> {
  const Values = KINDS[kind];
  const width = valueCount(column.shape);
  let left = rows;
  for await (const block of blocksOf(zip, entry, headerLength, width * Values.BYTES_PER_ELEMENT)) {
    // A copy, since a typed array must start on a multiple of its element's size.
    const values = new Values(new Uint8Array(block).buffer);
    for (let start = 0; start < values.length; start += width, left--) {
      yield values.subarray(start, start + width);
    }
  }
  if (left > 0) throw damaged(entry);
}

export async function textOf(
  zip: yauzl.ZipFile,
  { entry, headerLength }: NpyArray,
): Promise<string> {
  const length = entry.uncompressedSize - headerLength;
  return (await firstBytes(zip, entry, headerLength, length)).toString();
}

async function firstBytes(
  zip: yauzl.ZipFile,
  entry: yauzl.Entry,
  start: number,
  length: number,
): Promise<Buffer> {
  for await (const block of blocksOf(zip, entry, start, length)) return block.subarray(0, length);
  throw damaged(entry);
}

/** An entry's bytes from `start`, in blocks that are whole multiples of `unit`. */
async function* blocksOf(
  zip: yauzl.ZipFile,
  entry: yauzl.Entry,
  start: number,
  unit: number,
): AsyncGenerator<Buffer> {
  if (unit > TABLE_LIMITS.rowBytes) {
    throw badTable(
      `A row of "${entry.fileName}" is larger than ${TABLE_LIMITS.rowBytes / 2 ** 20} MiB.`,
      'The first axis of each array must count the steps.',
    );
  }
  let pieces: Buffer[] = [];
  let length = -start;
  try {
    for await (const piece of await zip.openReadStreamPromise(entry)) {
      pieces.push(piece as Buffer);
      length += (piece as Buffer).length;
      if (length < unit) continue;
      const bytes = Buffer.concat(pieces).subarray(-length);
      const whole = length - (length % unit);
      yield bytes.subarray(0, whole);
      pieces = [bytes.subarray(whole)];
      length -= whole;
    }
  } catch {
    throw damaged(entry);
  }
}

function damaged({ fileName }: yauzl.Entry): Error {
  return badTable(`The array "${fileName}" is damaged or cut off.`, 'Save or copy it again.');
}
