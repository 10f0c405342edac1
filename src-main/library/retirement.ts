// What becomes of earlier outputs that a run no longer makes, and how it says so.
import { basename } from 'node:path';
import { listed } from '../demo/words.ts';
import type { LedgerEntry } from './ledger.ts';

export function backupNameFor(name: string, { sha256 }: LedgerEntry): string {
  return `${basename(name)}.${sha256.slice(0, 8)}.bak`;
}

export function setAsideNote(name: string, backupPath: string): string {
  return `A source of the earlier "${name}" is gone or unusable, so that was moved to "${backupPath}".`;
}

export function removalNotes(names: readonly string[]): string[] {
  const quoted = listed(names.map((name) => `"${name}"`));
  return names.length > 0 ? [`Removed, as left over from an earlier run: ${quoted}.`] : [];
}
