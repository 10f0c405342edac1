// The library's own writer takes each value as a JavaScript number, which makes pictures slow and
// large in memory. Here it encodes only the metadata; values go in as the bytes that they are.
import { ByteWriter, type SchemaElement } from 'hyparquet-writer';
import { writePageHeader } from 'hyparquet-writer/src/datapage.js';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import { snappyCompress } from 'hyparquet-writer/src/snappy.js';
import type { NewFile } from './dataset.ts';

const MAGIC = Buffer.from('PAR1');
const LIST_PATH = ['list', 'element'] as const;

const TYPES = {
  float32: { type: 'FLOAT' },
  int32: { type: 'INT32' },
  int64: { type: 'INT64' },
  bool: { type: 'BOOLEAN' },
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
} as const;

type RowGroup = Parameters<typeof writeMetadata>[1]['row_groups'][number];

/** No cell is ever null. */
export interface ParquetColumn {
  readonly name: string;
  readonly dtype: keyof typeof TYPES;
  /** Given if each cell is a list. */
  readonly length?: number;
}

/** The same text for some rows, as a column stores it. */
export function repeatedText(text: string, rows: number): Uint8Array {
  const cell = withLength(Buffer.from(text));
  return Buffer.alloc(rows * cell.length, cell);
}

export class ParquetWriter {
  readonly #file: NewFile;
  readonly #columns: readonly ParquetColumn[];
  readonly #groups: RowGroup[] = [];
  #offset = 0;

  constructor(file: NewFile, columns: readonly ParquetColumn[]) {
    this.#file = file;
    this.#columns = columns;
    this.#append(MAGIC);
  }

  /** `values` has each column's bytes, in pieces. A truth value is one byte. */
  addGroup(rows: number, values: readonly (readonly Uint8Array[])[]): void {
    const columns = this.#columns.map((column, index) =>
      this.#addPage(column, rows, values[index]!),
    );
    const size = columns.reduce((sum, one) => sum + one.meta_data!.total_uncompressed_size, 0n);
    this.#groups.push({ columns, num_rows: BigInt(rows), total_byte_size: size });
  }

  close(): void {
    const columns = this.#columns;
    const footer = new ByteWriter();
    writeMetadata(footer, {
      version: 1,
      created_by: 'Retake',
      schema: [{ name: 'root', num_children: columns.length }, ...columns.flatMap(schemaOf)],
      num_rows: this.#groups.reduce((sum, group) => sum + group.num_rows, 0n),
      row_groups: this.#groups,
      metadata_length: 0,
    });
    this.#append(Buffer.concat([footer.getBytes(), MAGIC]));
  }

  #addPage(
    { name, dtype, length }: ParquetColumn,
    rows: number,
    pieces: readonly Uint8Array[],
  ): RowGroup['columns'][number] {
    const page = Buffer.concat([
      ...(length === undefined ? [] : listLevels(rows, length)),
      ...(dtype === 'bool' ? [asBits(Buffer.concat(pieces))] : pieces),
    ]);
    const compressed = snappyCompress(page);
    const count = rows * (length ?? 1);
    const header = new ByteWriter();
    writePageHeader(header, {
      type: 'DATA_PAGE',
      uncompressed_page_size: page.length,
      compressed_page_size: compressed.length,
      data_page_header: {
        num_values: count,
        encoding: 'PLAIN',
        definition_level_encoding: 'RLE',
        repetition_level_encoding: 'RLE',
      },
    });
    const start = BigInt(this.#offset);
    this.#append(header.getBytes());
    this.#append(compressed);
    return {
      file_offset: start,
      meta_data: {
        type: TYPES[dtype].type,
        encodings: ['PLAIN', 'RLE'],
        path_in_schema: length === undefined ? [name] : [name, ...LIST_PATH],
        codec: 'SNAPPY',
        num_values: BigInt(count),
        total_compressed_size: BigInt(header.offset + compressed.length),
        total_uncompressed_size: BigInt(header.offset + page.length),
        data_page_offset: start,
      },
    };
  }

  #append(bytes: Uint8Array): void {
    this.#file.append(bytes);
    this.#offset += bytes.length;
  }
}

function schemaOf({ name, dtype, length }: ParquetColumn): SchemaElement[] {
  const value = { ...TYPES[dtype], repetition_type: 'REQUIRED' } as const;
  if (length === undefined) return [{ name, ...value }];
  return [
    { name, repetition_type: 'REQUIRED', converted_type: 'LIST', num_children: 1 },
    { name: LIST_PATH[0], repetition_type: 'REPEATED', num_children: 1 },
    { name: LIST_PATH[1], ...value },
  ];
}

/** Says of each value whether it continues a list, and then that each is there. */
function listLevels(rows: number, length: number): Uint8Array[] {
  const row = Buffer.concat([run(0, 1), ...(length > 1 ? [run(1, length - 1)] : [])]);
  return [Buffer.alloc(rows * row.length, row), run(1, rows * length)].map(withLength);
}

function run(level: number, count: number): Uint8Array {
  const bytes = new ByteWriter();
  bytes.appendVarInt(2 * count);
  bytes.appendUint8(level);
  return bytes.getBytes();
}

function asBits(flags: Uint8Array): Uint8Array {
  const bits = new Uint8Array(Math.ceil(flags.length / 8));
  flags.forEach((flag, index) => (bits[index >> 3]! |= flag << (index & 7)));
  return bits;
}

function withLength(bytes: Uint8Array): Uint8Array {
  return Buffer.concat([new Uint8Array(Uint32Array.of(bytes.length).buffer), bytes]);
}
