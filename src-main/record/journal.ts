import { closeSync, fdatasync, futimes, openSync } from 'node:fs';
import { Encoder } from 'cbor-x/index-no-eval';
import type { ByteSink, ByteSource } from '../demo/byte-source.ts';
import { explain, RetakeError } from '../demo/errors.ts';
import { fileSink } from '../demo/file.ts';
import { tryDecode } from '../demo/messages.ts';
import type { BehaviorSpec, Chunk, ImageLayout } from '../demo/model.ts';
import type { EditList } from '../edit/edit-list.ts';

export const JOURNAL_ENDING = '.retake-journal';
const JOURNAL_VERSION = 1;
const LENGTH_BYTES = 4;
const READ_AHEAD_BYTES = 2 ** 20;

/** What is needed to finish a recording without the process that made it. */
export interface JournalStart {
  /** Where the first behaviour's demo goes. */
  readonly out: string;
  /** An earlier recording, whose episodes come first. */
  readonly continues?: string;
  /** Those saved for the earlier recording. */
  readonly edits?: EditList;
  readonly layout?: ImageLayout;
  readonly pid: number;
}

export type JournalEntry =
  | ({ readonly type: 'start'; readonly version: number } & JournalStart)
  | { readonly type: 'behavior'; readonly behavior: number; readonly spec: BehaviorSpec }
  | {
      readonly type: 'frames';
      readonly behavior: number;
      readonly take: number;
      readonly chunk: Chunk;
    }
  | { readonly type: 'verdict'; readonly take: number; readonly isKept: boolean };

const cbor = new Encoder({ useRecords: false });

/**
 * A recording in progress: length-prefixed CBOR entries, only ever appended. Agents interleave in
 * it freely, and a kill or a full disk can tear only its last entry. Saving a recording and
 * recovering one are the same reading of it.
 */
export class Journal {
  readonly path: string;
  readonly #descriptor: number;
  readonly #sink: ByteSink;
  #size = 0;
  #failure: unknown;

  constructor(path: string, start: Omit<JournalStart, 'pid'>) {
    this.path = path;
    this.#descriptor = openSync(path, 'wx');
    this.#sink = fileSink(this.#descriptor);
    this.append({ type: 'start', version: JOURNAL_VERSION, pid: process.pid, ...start });
  }

  append(entry: JournalEntry): void {
    // A smaller entry might fit where one failed, and would leave a hole in its take.
    if (this.#failure) throw explain(this.#failure);
    const body = cbor.encode(entry);
    const bytes = Buffer.allocUnsafe(LENGTH_BYTES + body.length);
    bytes.set(body, bytes.writeUInt32LE(body.length));
    try {
      this.#sink.write(bytes, this.#size);
    } catch (error) {
      this.#failure = error;
      throw error;
    }
    this.#size += bytes.length;
  }

  /** Asks the disk to catch up, against a power cut, and shows that it is in use. The game does not wait. */
  sync(): void {
    futimes(this.#descriptor, new Date(), new Date(), () => undefined);
    fdatasync(this.#descriptor, () => undefined);
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}

/** The whole entries from `offset` on, each with where it starts. */
export function* readJournal(
  source: ByteSource,
  offset = 0,
  readAhead: number = READ_AHEAD_BYTES,
): Generator<{ entry: JournalEntry; offset: number }> {
  let ahead: Uint8Array = new Uint8Array();
  const peek = (length: number): Buffer | undefined => {
    if (ahead.length < length) ahead = source.read(offset, Math.max(length, readAhead));
    return ahead.length < length ? undefined : Buffer.from(ahead.buffer, ahead.byteOffset, length);
  };
  for (let prefix = peek(LENGTH_BYTES); prefix; prefix = peek(LENGTH_BYTES)) {
    const bytes = peek(LENGTH_BYTES + prefix.readUInt32LE());
    const entry =
      bytes &&
      tryDecode(() => cbor.decode(bytes.subarray(LENGTH_BYTES)) as JournalEntry | undefined);
    if (!bytes || !entry?.type) return;
    if (entry.type === 'start' && entry.version > JOURNAL_VERSION) {
      throw new RetakeError(
        'newer-format',
        'A newer Retake made this recording.',
        'Update Retake.',
      );
    }
    yield { entry, offset };
    offset += bytes.length;
    ahead = ahead.subarray(bytes.length);
  }
}
