// What becomes of earlier outputs that a run no longer makes, and how it says so.
import { basename } from 'node:path';
import { listed } from '../demo/words.ts';

/** `digest` tells one content from another, so that no backup replaces a different one. */
export function backupNameFor(name: string, digest: string): string {
  return `${basename(name)}.${digest.slice(0, 12)}.bak`;
}

export function setAsideNote(name: string, backupPath: string): string {
  return `A source of the earlier "${name}" is gone or damaged, so that was moved to "${backupPath}".`;
}

export function removalNotes(names: readonly string[]): string[] {
  const quoted = listed(names.map((name) => `"${name}"`));
  return names.length > 0 ? [`Removed, as left over from an earlier run: ${quoted}.`] : [];
}
