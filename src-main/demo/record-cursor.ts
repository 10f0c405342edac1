import type { ByteSource } from './byte-source.ts';
import { LIMITS } from './limits.ts';
import type { RecordView } from './record.ts';
import { WireCursor } from './wire.ts';

const WINDOW_BYTES = 2 ** 20;
const MAX_PREFIX_BYTES = 5;

/** Reads length-prefixed records at any offset, through a window that slides over the source. */
export class RecordCursor {
  readonly #source: ByteSource;
  readonly #prefix = new WireCursor();
  #window: Uint8Array = new Uint8Array();
  #windowStart = 0;

  /** Where the record last asked for ends, or claims to. */
  end = 0;
  /** Bytes read or parsed so far: a measure of work that does not depend on the clock. */
  effort = 0;

  constructor(source: ByteSource) {
    this.#source = source;
  }

  /** Whether a whole record starts at `offset`. If so, `view` holds it. */
  read(offset: number, view: RecordView, maxLength: number = LIMITS.recordBytes): boolean {
    const prefix = this.#prefix;
    const prefixStart = this.#cover(offset, Math.min(MAX_PREFIX_BYTES, this.#source.size - offset));
    prefix.open(this.#window, prefixStart, this.#window.length);
    const length = prefix.int32() >>> 0;
    const bodyOffset = this.#windowStart + prefix.position;
    this.end = prefix.failed ? Infinity : bodyOffset + length;
    if (length === 0 || length > maxLength || this.end > this.#source.size) return false;

    const start = this.#cover(bodyOffset, length);
    if (start + length > this.#window.length) return false; // The file shrank while it was open.
    const isWhole = view.parseRecord(this.#window, start, start + length);
    this.effort += view.wire.position - start;
    return isWhole;
  }

  /** Brings the bytes into the window and returns where they start in it. */
  #cover(offset: number, length: number): number {
    const start = offset - this.#windowStart;
    if (start >= 0 && start + length <= this.#window.length) return start;
    this.#window = this.#source.read(offset, Math.max(length, WINDOW_BYTES));
    this.#windowStart = offset;
    this.effort += this.#window.length;
    return 0;
  }
}
