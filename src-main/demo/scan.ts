import { startsWith, type ByteSource } from './byte-source.ts';
import { RetakeError } from './errors.ts';
import { decodeHeader, HEADER_START } from './header.ts';
import { LIMITS } from './limits.ts';
import type { Preamble } from './preamble.ts';
import { RangeList, type Range } from './ranges.ts';
import { RecordCursor } from './record-cursor.ts';
import { RecordView } from './record.ts';

/** The header's copy is under 33 bytes unless the name overflowed. */
const MAX_TRAILER_BYTES = 512;
/** A search may read each byte of the file this often before it is given up as hopeless. */
const SEARCH_EFFORT_PER_BYTE = 16;

export interface Gap extends Range {
  /** The file ends inside a record. Other gaps are zeros from a crash, or changed bytes. */
  readonly isCut: boolean;
}

/** Where the whole records lie, in bytes. */
export interface Scan {
  readonly runs: readonly Range[];
  readonly gaps: readonly Gap[];
  /** Unity's closing copy of the header is there, so Unity's recorder wrote the file. */
  readonly hasTrailer: boolean;
}

/** `previous` is absent for the first record and after a gap. */
export type RecordVisitor = (
  record: RecordView,
  previous: RecordView | undefined,
  offset: number,
) => void;

/** Visits every whole record, resuming after each damaged stretch. */
export function scanRecords(source: ByteSource, preamble: Preamble, visit: RecordVisitor): Scan {
  return new Scanner(source, preamble).run(visit);
}

class Scanner {
  readonly #source: ByteSource;
  readonly #preamble: Preamble;
  readonly #cursor: RecordCursor;
  readonly #candidate = new RecordView();
  #searchEffortLeft: number;
  #signature: number | undefined;
  #longestRecord = 0;

  constructor(source: ByteSource, preamble: Preamble) {
    this.#source = source;
    this.#preamble = preamble;
    this.#cursor = new RecordCursor(source);
    this.#searchEffortLeft = SEARCH_EFFORT_PER_BYTE * source.size + LIMITS.recordBytes;
  }

  run(visit: RecordVisitor): Scan {
    const runs = new RangeList();
    const gaps: Gap[] = [];
    let hasTrailer = false;
    let offset = this.#preamble.recordsStart;
    while (offset < this.#source.size) {
      const runEnd = this.#visitRun(offset, visit);
      if (runEnd > offset) runs.add(offset, runEnd);
      const overrunsFile = this.#cursor.end > this.#source.size;
      const trailerLength = this.#trailerLengthAt(runEnd);
      hasTrailer ||= trailerLength > 0;
      const gapStart = runEnd + trailerLength;
      if (gapStart === this.#source.size) break;

      offset = this.#nextBoundary(gapStart);
      const isCut = overrunsFile && !hasTrailer && offset === this.#source.size;
      if (offset > gapStart) gaps.push({ start: gapStart, end: offset, isCut });
      if (gaps.length > LIMITS.gaps) throw tooDamaged();
    }
    return { runs: [...runs], gaps, hasTrailer };
  }

  /** Visits records while they chain, and returns where they stop. */
  #visitRun(start: number, visit: RecordVisitor): number {
    const cursor = this.#cursor;
    let record = new RecordView();
    let previous: RecordView | undefined;
    let offset = start;
    while (offset < this.#source.size && cursor.read(offset, record)) {
      visit(record, previous, offset);
      this.#longestRecord = Math.max(this.#longestRecord, cursor.end - offset);
      // A damaged record can parse, but two in a row do not agree by accident.
      if (record.signature === previous?.signature) this.#signature = record.signature;
      offset = cursor.end;
      const spare = previous ?? new RecordView();
      previous = record;
      record = spare;
    }
    this.#signature ??= previous?.signature;
    return offset;
  }

  /** The length of the trailer at `offset`, whole or cut short; 0 if none is there. */
  #trailerLengthAt(offset: number): number {
    const { header, headerPayload } = this.#preamble;
    const rest = this.#source.read(offset, MAX_TRAILER_BYTES);
    if (header?.episodes && startsWith(rest, headerPayload)) return headerPayload.length;
    if (rest.length === MAX_TRAILER_BYTES) return 0;
    const isCutCopy = header?.episodes && startsWith(headerPayload, rest);
    return isCutCopy || (startsWith(rest, HEADER_START) && decodeHeader(rest)?.episodes)
      ? rest.length
      : 0;
  }

  /** The first offset from `start` where a record or the trailer begins, else the file's end. */
  #nextBoundary(start: number): number {
    const cursor = this.#cursor;
    const { size } = this.#source;
    const effortLimit = cursor.effort + this.#searchEffortLeft;
    let offset = start;
    for (; offset < size && !this.#startsRecord(offset); offset++) {
      if (size - offset < MAX_TRAILER_BYTES && this.#isWholeTrailerAt(offset)) break;
      if (cursor.effort > effortLimit) throw tooDamaged();
    }
    this.#searchEffortLeft = effortLimit - cursor.effort;
    return offset;
  }

  #isWholeTrailerAt(offset: number): boolean {
    return this.#trailerLengthAt(offset) >= Math.max(1, this.#preamble.headerPayload.length);
  }

  #startsRecord(offset: number): boolean {
    const cursor = this.#cursor;
    const candidate = this.#candidate;
    // Random bytes claim any length; trusting those would read megabytes for each.
    const maxLength = Math.min(Math.max(8 * this.#longestRecord, 2 ** 18), LIMITS.recordBytes);
    if (!cursor.read(offset, candidate, maxLength) || candidate.slotCount === 0) return false;
    const { signature } = candidate;
    if (this.#signature !== undefined) return signature === this.#signature;
    return cursor.read(cursor.end, candidate, maxLength) && candidate.signature === signature;
  }
}

function tooDamaged(): RetakeError {
  return new RetakeError(
    'too-damaged',
    'The file is damaged in too many places to search for its records.',
    'Restore it from a backup or from version control.',
  );
}
