import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { ByteSource } from './byte-source.ts';
import { withFileSource } from './file.ts';

const PIECE_BYTES = 2 ** 20;

export function sha256Of(source: ByteSource): string {
  const hash = createHash('sha256');
  for (let offset = 0; offset < source.size; offset += PIECE_BYTES)
    hash.update(source.read(offset, PIECE_BYTES));
  return hash.digest('hex');
}

/** Leaves the thread free, for a recording, unless the file is done sooner than handed over. */
export async function sha256OfFile(path: string): Promise<string> {
  if (statSync(path).size <= PIECE_BYTES) return withFileSource(path, sha256Of);
  const hash = createHash('sha256');
  await pipeline(createReadStream(path, { highWaterMark: PIECE_BYTES }), hash);
  return hash.digest('hex');
}
