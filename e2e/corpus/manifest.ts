import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { CORPUS } from '../support/outside.ts';

export const FILES = join(CORPUS ?? '', 'files');

export function readManifest() {
  const entries = parse<Record<string, string>>(readFileSync(join(CORPUS!, 'manifest.tsv')), {
    columns: true,
    delimiter: '\t',
    quote: null,
  });
  return entries.map((entry) => ({ ...entry, path: join(FILES, entry.file!) }));
}
