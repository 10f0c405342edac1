import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { demoStem, safeName } from '../library/paths.ts';
import { editListText, readEditList, type EditList } from './edit-list.ts';

const KEY_LENGTH = 16;

/** The app's edit lists: one file for each demo, in Retake's own folder, by the demo's real path. */
export class SavedEdits {
  readonly #folder: string;

  constructor(home: string) {
    this.#folder = join(home, 'edits');
  }

  pathFor(realPath: string): string {
    const key = createHash('sha256').update(realPath).digest('hex').slice(0, KEY_LENGTH);
    return join(this.#folder, `${safeName(demoStem(basename(realPath)))}-${key}.json`);
  }

  /** Throws if the list is there but unusable, so that nothing is written without its edits. */
  read(realPath: string): EditList | undefined {
    const path = this.pathFor(realPath);
    return existsSync(path) ? readEditList(path) : undefined;
  }

  async save(realPath: string, list: EditList): Promise<void> {
    const path = this.pathFor(realPath);
    if (list.operations.length === 0) return rm(path, { force: true });
    await mkdir(this.#folder, { recursive: true });
    await writeFileAtomic(path, editListText(list));
  }
}
