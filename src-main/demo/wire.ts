const WireType = { Varint: 0, Fixed64: 1, Delimited: 2, Fixed32: 5 } as const;

/** From this many floats on, one native copy is quicker than a loop. */
export const BULK_FLOATS = 64;

/** Where the fixed-size elements of one repeated field lie. */
export class Span {
  offset = 0;
  count = 0;
  stride = 0;
}

/**
 * A cursor over protobuf bytes that neither allocates nor throws. Recovery tries it on millions of
 * offsets that are no record, so a fault only sets `failed` and ends the message.
 */
export class WireCursor {
  bytes: Uint8Array = new Uint8Array();
  view: DataView = new DataView(this.bytes.buffer);
  position = 0;
  end = 0;
  failed = false;

  open(bytes: Uint8Array, start: number, end: number): void {
    if (bytes !== this.bytes) {
      this.bytes = bytes;
      this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    }
    this.position = start;
    this.end = end;
    this.failed = false;
  }

  hasMoreBefore(end: number): boolean {
    if (this.position > end) this.failed = true;
    return this.position < end && !this.failed;
  }

  /** The low 32 bits of a varint, signed. */
  int32(): number {
    // Most are tags and short lengths. Apart from the loop, this is small enough to be inlined.
    if (this.position >= this.end || this.bytes[this.position]! >= 0x80) return this.#longInt32();
    return this.bytes[this.position++]!;
  }

  #longInt32(): number {
    let value = 0;
    for (let shift = 0; shift < 70 && this.position < this.end; shift += 7) {
      const byte = this.bytes[this.position++]!;
      if (shift < 32) value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
    this.failed = true;
    return 0;
  }

  float(): number {
    return this.#advance(4) ? this.view.getFloat32(this.position - 4, true) : 0;
  }

  /** Reads a length and returns where that many bytes end. */
  delimitedEnd(): number {
    const length = this.int32() >>> 0;
    if (length <= this.end - this.position) return this.position + length;
    this.failed = true;
    return this.position;
  }

  /** Where the values after `tag` end: a packed run, or just past the start of a single varint. */
  varintsEnd(tag: number): number {
    return (tag & 7) === WireType.Delimited ? this.delimitedEnd() : this.position + 1;
  }

  /** Adds the packed run or single element after `tag` to `span`. */
  elements(tag: number, size: number, span: Span): void {
    if ((tag & 7) === WireType.Delimited) {
      const end = this.delimitedEnd();
      span.offset = this.position;
      span.count = Math.floor((end - this.position) / size);
      span.stride = size;
      if (span.count * size !== end - this.position) this.failed = true;
      this.position = end;
      return;
    }
    // Unpacked elements follow one another, each behind a one-byte tag.
    if (span.count === 0) span.offset = this.position;
    span.stride = size + 1;
    if (span.offset + span.count++ * span.stride !== this.position) this.failed = true;
    this.#advance(size);
  }

  skip(tag: number): void {
    if (tag >>> 3 === 0) this.failed = true;
    else if ((tag & 7) === WireType.Varint) this.int32();
    else if ((tag & 7) === WireType.Fixed64) this.#advance(8);
    else if ((tag & 7) === WireType.Delimited) this.position = this.delimitedEnd();
    else if ((tag & 7) === WireType.Fixed32) this.#advance(4);
    else this.failed = true;
  }

  #advance(size: number): boolean {
    if (size > this.end - this.position) this.failed = true;
    else this.position += size;
    return !this.failed;
  }
}
