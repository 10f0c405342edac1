import fs from 'stubborn-fs';

const PATIENCE_MS = 2000;

/** On Windows, a virus scanner or Unity's importer holds a new file for a moment. */
export function renamePatiently(from: string, to: string): void {
  fs.retry.renameSync({ timeout: PATIENCE_MS })(from, to);
}
