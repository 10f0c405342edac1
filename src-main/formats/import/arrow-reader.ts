// Arrow's own readers hold a whole batch in memory, and a batch can be an episode of any length.
// Here the library decodes only the metadata; values are read from their place, a part at a time.
import { Type } from 'apache-arrow/enum';
import { Footer } from 'apache-arrow/ipc/metadata/file';
import { Message, type RecordBatch } from 'apache-arrow/ipc/metadata/message';
import type { Field } from 'apache-arrow/schema';
import { DataType } from 'apache-arrow/type';
import type { ByteSource } from '../../demo/byte-source.ts';

/** The footer's length, and the magic word. */
const TAIL_BYTES = 10;
/** A marker, and the message's length. */
const PREFIX_BYTES = 8;
const WITH_OFFSETS = [Type.Utf8, Type.LargeUtf8, Type.Binary, Type.LargeBinary];

export type Numbers = Pick<Float32Array, 'length' | 'slice'>;

/** Numbers of one column, within any structs and fixed lists. */
export interface ArrowArray {
  /** The column's name, then those of its members. */
  readonly path: readonly string[];
  readonly rows: number;
  /** The values in a row. */
  readonly width: number;
  read(source: ByteSource, firstRow: number, rows: number): Numbers;
}

/** The arrays of numbers in each batch of an Arrow file. Throws if it is none, or is compressed. */
export function batchesIn(source: ByteSource): ArrowArray[][] {
  const tail = source.size - TAIL_BYTES;
  const footerBytes = Buffer.from(source.read(tail, TAIL_BYTES)).readInt32LE();
  const footer = Footer.decode(source.read(tail - footerBytes, footerBytes));
  return Array.from(footer.recordBatches(), ({ offset, metaDataLength }) => {
    const message = Message.decode(source.read(offset + PREFIX_BYTES, metaDataLength));
    if (!message.isRecordBatch() || message.header().compression) throw new RangeError();
    return arraysOf(footer.schema.fields, message.header(), offset + metaDataLength);
  });
}

function arraysOf(fields: Field[], batch: RecordBatch, bodyOffset: number): ArrowArray[] {
  const arrays: ArrowArray[] = [];
  const [nodes, buffers] = [[...batch.nodes], [...batch.buffers]];
  const visit = (type: DataType, path: string[], width: number): void => {
    const isWhole = nodes.shift()!.nullCount === 0;
    const [, values] = buffers.splice(0, bufferCount(type));
    if (DataType.isInt(type) || DataType.isFloat(type) || DataType.isBool(type)) {
      const isHalf = DataType.isFloat(type) && type.ArrayType === Uint16Array;
      if (!isWhole || isHalf || width === 0) return;
      const read: ArrowArray['read'] = (source, first, rows) =>
        readNumbers(source, type, bodyOffset + values!.offset, first * width, rows * width);
      arrays.push({ path, rows: batch.length, width, read });
    }
    // No other kind of list has a fixed width.
    const items = DataType.isStruct(type) ? 1 : DataType.isFixedSizeList(type) ? type.listSize : 0;
    for (const child of (type.children as Field<DataType>[] | null) ?? []) {
      const inner = DataType.isStruct(type) ? [...path, child.name] : path;
      visit(child.type, inner, isWhole ? width * items : 0);
    }
  };
  for (const { name, type } of fields as Field<DataType>[]) visit(type, [name], 1);
  return arrays;
}

function bufferCount(type: DataType): number {
  if (DataType.isNull(type)) return 0;
  if (DataType.isStruct(type) || DataType.isFixedSizeList(type)) return 1;
  return WITH_OFFSETS.includes(type.typeId) ? 3 : 2;
}

function readNumbers(
  source: ByteSource,
  type: DataType,
  offset: number,
  first: number,
  count: number,
): Numbers {
  const bytesAt = (start: number, length: number): Uint8Array<ArrayBuffer> => {
    const bytes = source.read(offset + start, length);
    if (bytes.length < length) throw new RangeError();
    // A copy, since a typed array must start on a multiple of its element's size.
    return new Uint8Array(bytes);
  };
  if (DataType.isBool(type)) {
    const skipped = first % 8;
    const bits = bytesAt((first - skipped) / 8, Math.ceil((skipped + count) / 8));
    const bit = (index: number): number => (bits[index >> 3]! >> (index & 7)) & 1;
    return new Float32Array(count).map((_, index) => bit(skipped + index));
  }
  const Values = type.ArrayType as Float32ArrayConstructor;
  const size = Values.BYTES_PER_ELEMENT;
  return new Values(bytesAt(first * size, count * size).buffer);
}
