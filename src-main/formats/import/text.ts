import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { pipeline, type Duplex } from 'node:stream';
import { DecodeStream } from 'encoding-sniffer';
import { badTable, TABLE_LIMITS } from './table.ts';

/** A line is searched again with each block, so small blocks make a long one slow. */
const BLOCK_BYTES = 2 ** 20;

/** Feeds a file's text to `parser`, which also gets any failure. Closing it closes the file. */
export function parseText<Item>(path: string, parser: Duplex): AsyncIterable<Item> {
  const decoder = new DecodeStream({ defaultEncoding: 'utf-8' });
  return pipeline(
    createReadStream(path, { highWaterMark: BLOCK_BYTES }),
    decoder,
    parser,
    () => undefined,
  );
}

export async function readMetadata(path: string): Promise<string> {
  if ((await stat(path)).size > TABLE_LIMITS.metadataBytes) {
    throw badTable(`"${path}" is too large to describe a dataset.`, 'Check that file.');
  }
  return readFile(path, 'utf8');
}
