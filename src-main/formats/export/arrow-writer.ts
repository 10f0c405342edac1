// Minari and imitation want each episode as one Arrow batch, and Arrow's own writers want a whole
// batch in memory. Here the library encodes only the metadata; values go straight to their place.
import { Footer, FileBlock } from 'apache-arrow/ipc/metadata/file';
import { BufferRegion, FieldNode, Message, RecordBatch } from 'apache-arrow/ipc/metadata/message';
import { Field as ArrowField, Schema } from 'apache-arrow/schema';
import * as arrow from 'apache-arrow/type';
import type { ByteSink } from '../../demo/byte-source.ts';
import { bytesOf, type Dtype, type Values } from './fields.ts';

const MAGIC = Buffer.from('ARROW1');
const ALIGNMENT = 8;
const CONTINUATION = -1;

const TYPES: Record<Dtype, { readonly type: arrow.DataType; readonly bits: number }> = {
  float32: { type: new arrow.Float32(), bits: 32 },
  uint8: { type: new arrow.Uint8(), bits: 8 },
  int32: { type: new arrow.Int32(), bits: 32 },
  int64: { type: new arrow.Int64(), bits: 64 },
  bool: { type: new arrow.Bool(), bits: 1 },
};

/** What a column holds in each row of one batch. */
export type Layout =
  | { readonly dtype: Dtype }
  | { readonly text: string }
  | { readonly items: Layout; readonly length: number; readonly isFixed: boolean }
  | { readonly members: Members };
export type Members = readonly (readonly [name: string, layout: Layout])[];

/** Adds values to one array of a batch. Those never added are zero. */
export type Append = (values: Values) => void;

/** Fixed lists within each other, one for each axis. */
export function tensor(dtype: Dtype, shape: readonly number[]): Layout {
  return shape.reduceRight<Layout>((items, length) => ({ items, length, isFixed: true }), {
    dtype,
  });
}

export class ArrowWriter {
  readonly #sink: ByteSink;
  readonly #form: 'file' | 'stream';
  readonly #blocks: FileBlock[] = [];
  #schema: Schema | undefined;
  #offset = 0;

  constructor(sink: ByteSink, form: 'file' | 'stream') {
    this.#sink = sink;
    this.#form = form;
    if (form === 'file') this.#append(MAGIC, aligned(MAGIC.length));
  }

  /** Makes room for a batch. Returns an `Append` for each layout with a dtype, in their order. */
  addBatch(columns: Members, rows: number): Append[] {
    if (!this.#schema) {
      this.#schema = new Schema(columns.map(toField));
      this.#message(Message.from(this.#schema));
    }
    const body = new Body();
    for (const [, layout] of columns) body.add(layout, rows);
    const start = this.#offset;
    this.#message(Message.from(new RecordBatch(rows, body.nodes, body.regions, null), body.length));
    const bodyStart = this.#offset;
    if (this.#form === 'file')
      this.#blocks.push(new FileBlock(bodyStart - start, body.length, start));
    this.#offset += body.length;
    for (const { offset, bytes } of body.known) this.#sink.write(bytes, bodyStart + offset);
    return body.open.map(({ offset, dtype }) => appender(this.#sink, bodyStart + offset, dtype));
  }

  close(): void {
    this.#append(int32s([CONTINUATION, 0]));
    if (this.#form === 'stream') return;
    const footer = Footer.encode(new Footer(this.#schema!, undefined, this.#blocks, []));
    this.#append(Buffer.concat([footer, int32s([footer.length]), MAGIC]));
  }

  #message(message: Message): void {
    const bytes = Message.encode(message);
    const prefix = int32s([CONTINUATION, aligned(bytes.length)]);
    this.#append(Buffer.concat([prefix, bytes]), prefix.length + aligned(bytes.length));
  }

  #append(bytes: Uint8Array, room = bytes.length): void {
    this.#sink.write(bytes, this.#offset);
    this.#offset += room;
  }
}

/** Where each buffer of a batch lies. */
class Body {
  readonly nodes: FieldNode[] = [];
  readonly regions: BufferRegion[] = [];
  readonly known: { offset: number; bytes: Uint8Array }[] = [];
  readonly open: { offset: number; dtype: Dtype }[] = [];
  length = 0;

  add(layout: Layout, rows: number): void {
    this.nodes.push(new FieldNode(rows, 0));
    // Nothing is null, so no array needs its validity bits.
    this.#reserve(0);
    if ('dtype' in layout) {
      const { dtype } = layout;
      this.open.push({ dtype, offset: this.#reserve(Math.ceil((rows * TYPES[dtype].bits) / 8)) });
    } else if ('text' in layout) {
      this.#offsets(rows, Buffer.byteLength(layout.text));
      this.#fill(Buffer.from(layout.text.repeat(rows)));
    } else if ('items' in layout) {
      if (!layout.isFixed) this.#offsets(rows, layout.length);
      this.add(layout.items, rows * layout.length);
    } else {
      for (const [, member] of layout.members) this.add(member, rows);
    }
  }

  #offsets(rows: number, stride: number): void {
    this.#fill(int32s(new Int32Array(rows + 1).map((_, row) => row * stride)));
  }

  #fill(bytes: Uint8Array): void {
    this.known.push({ bytes, offset: this.#reserve(bytes.length) });
  }

  #reserve(bytes: number): number {
    const offset = this.length;
    this.regions.push(new BufferRegion(offset, bytes));
    this.length += aligned(bytes);
    return offset;
  }
}

function appender(sink: ByteSink, start: number, dtype: Dtype): Append {
  let count = 0;
  let flags = 0;
  return (values) => {
    if (dtype !== 'bool') {
      sink.write(bytesOf(values, dtype), start + (count * TYPES[dtype].bits) / 8);
      count += values.length;
      return;
    }
    // True is rare: it ends an episode.
    for (const value of values) {
      const bit = count++ % 8;
      flags = (bit === 0 ? 0 : flags) | (value << bit);
      if (value) sink.write(Uint8Array.of(flags), start + Math.floor((count - 1) / 8));
    }
  };
}

function toField([name, layout]: Members[number]): ArrowField {
  return new ArrowField(name, typeOf(layout), true);
}

function typeOf(layout: Layout): arrow.DataType {
  if ('dtype' in layout) return TYPES[layout.dtype].type;
  if ('text' in layout) return new arrow.Utf8();
  if ('members' in layout) return new arrow.Struct(layout.members.map(toField));
  const item = toField(['item', layout.items]);
  return layout.isFixed ? new arrow.FixedSizeList(layout.length, item) : new arrow.List(item);
}

function int32s(values: ArrayLike<number>): Uint8Array {
  return bytesOf(Int32Array.from(values), 'int32');
}

function aligned(length: number): number {
  return Math.ceil(length / ALIGNMENT) * ALIGNMENT;
}
