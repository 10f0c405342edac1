import { lstatSync, mkdirSync } from 'node:fs';
import { readdir, rm, rmdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { sha256OfFile } from '../demo/digest.ts';
import { explainAt, RetakeError } from '../demo/errors.ts';
import { Ledger, OWN_FOLDER, type LedgerEntry } from './ledger.ts';
import { isWithin, realLocation } from './paths.ts';
import { isRunning } from './processes.ts';
import { renamePatiently } from './rename.ts';

type Occupant =
  | { readonly kind: 'none' }
  | { readonly kind: 'ours'; readonly sha256: string; readonly entry: LedgerEntry }
  | { readonly kind: 'foreign'; readonly sha256?: string };

/**
 * A folder that Retake writes into. Files appear whole or not at all, and it replaces or removes
 * only what an earlier run wrote and nobody has changed since.
 *
 * The calls made for each file are synchronous: on small files, a trip through the thread pool
 * costs more than the call.
 */
export class OutputFolder {
  readonly path: string;
  readonly #ledger: Ledger;
  readonly #sources: ReadonlySet<string>;
  readonly #scratch: string;
  /** Where the folders of outputs really are, by the path that leads to them. */
  readonly #realFolders = new Map<string, string>();
  #scratchFiles = 0;
  #isChanged = false;

  private constructor(path: string, ledger: Ledger, sources: Iterable<string>) {
    this.path = path;
    this.#ledger = ledger;
    this.#sources = new Set(sources);
    this.#scratch = join(path, OWN_FOLDER, `partial-${process.pid}`);
  }

  /** Writes nothing yet. `sources` are real paths that stay untouched even if Retake wrote them. */
  static async open(path: string, sources: Iterable<string>): Promise<OutputFolder> {
    try {
      const real = await realLocation(path);
      return new OutputFolder(real, await Ledger.load(real), sources);
    } catch (error) {
      throw explainAt(path, error);
    }
  }

  get entries(): LedgerEntry[] {
    return this.#ledger.latest;
  }

  isSource(name: string): boolean {
    return this.#sources.has(join(this.path, name));
  }

  /** A new path on the same disk, to write to before `commit`. */
  scratchPath(): string {
    mkdirSync(this.#scratch, { recursive: true });
    return join(this.#scratch, String(this.#scratchFiles++));
  }

  /** The entry for the file at `name`, if an earlier run wrote it and it is unchanged. */
  async intact(name: string): Promise<LedgerEntry | undefined> {
    const occupant = await this.#occupant(name);
    return occupant.kind === 'ours' ? occupant.entry : undefined;
  }

  /** Throws if someone else's file is at `name`. */
  async assertFree(name: string): Promise<void> {
    if ((await this.#occupant(name)).kind === 'foreign') throw this.#taken(name);
  }

  /** Moves a finished file into place. Returns false if the same bytes were there already. */
  async commit(scratchPath: string, description: Omit<LedgerEntry, 'sha256'>): Promise<boolean> {
    const { name, ...rest } = description;
    const [sha256, occupant] = await Promise.all([sha256OfFile(scratchPath), this.#occupant(name)]);
    const isSame = occupant.kind !== 'none' && occupant.sha256 === sha256;
    if (occupant.kind === 'foreign') {
      if (isSame) return false;
      throw this.#taken(name);
    }
    const entry = { name, sha256, ...rest };
    const path = join(this.path, name);
    mkdirSync(dirname(path), { recursive: true });
    this.#ledger.add(entry);
    this.#isChanged = true;
    if (!isSame) renamePatiently(scratchPath, path);
    this.#ledger.settle(name, entry);
    return !isSame;
  }

  async commitText(name: string, writer: string, text: string): Promise<void> {
    const scratchPath = this.scratchPath();
    await writeFile(scratchPath, text);
    await this.commit(scratchPath, { name, writer });
  }

  /**
   * Removes an earlier output, unless someone has changed it, and returns whether it did. With
   * `backupName` it is moved to the {@link backupPath} of that.
   */
  async retire(name: string, backupName?: string): Promise<boolean> {
    const occupant = await this.#occupant(name);
    if (occupant.kind === 'foreign') return false;
    if (backupName && occupant.kind === 'ours') {
      mkdirSync(dirname(this.backupPath(backupName)), { recursive: true });
      renamePatiently(join(this.path, name), this.backupPath(backupName));
    }
    await rm(join(this.path, name), { force: true });
    await removeIfEmpty(dirname(join(this.path, name)));
    this.#ledger.settle(name);
    this.#isChanged = true;
    return occupant.kind === 'ours';
  }

  /** Where no trainer looks. */
  backupPath(backupName: string): string {
    return join(this.path, OWN_FOLDER, backupName);
  }

  /** Clears away this run's scratch files, and those of runs that were killed. */
  async close(): Promise<void> {
    const own = dirname(this.#scratch);
    // The added lines are a complete record, so a full disk may well prevent tidying them.
    if (this.#isChanged) await this.#ledger.compact(this.scratchPath()).catch(() => undefined);
    for (const name of await readdir(own).catch(() => [])) {
      const pid = Number(/^partial-(\d+)$/.exec(name)?.[1]);
      if (pid === process.pid || (pid && !isRunning(pid))) {
        await rm(join(own, name), { recursive: true, force: true });
      }
    }
    await removeIfEmpty(own);
  }

  async #occupant(name: string): Promise<Occupant> {
    const path = join(this.path, name);
    const folder = this.#realFolders.get(dirname(path)) ?? (await realLocation(dirname(path)));
    this.#realFolders.set(dirname(path), folder);
    const realPath = join(folder, basename(path));
    // A link on the way would lead the write out of the folder.
    if (!isWithin(this.path, realPath)) return { kind: 'foreign' };
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return { kind: 'none' };
    if (!stats.isFile()) return { kind: 'foreign' };
    const sha256 = await sha256OfFile(path);
    const entry = this.#ledger.find(name, sha256);
    const isSource = this.#sources.has(await realLocation(path));
    return entry && !isSource ? { kind: 'ours', sha256, entry } : { kind: 'foreign', sha256 };
  }

  #taken(name: string): RetakeError {
    const path = join(this.path, name);
    const why = this.isSource(name)
      ? 'is a source of this run'
      : 'is already there, and Retake did not write it as it now is';
    return new RetakeError(
      'output-taken',
      `"${path}" ${why}, so it was left alone.`,
      'Choose another output folder, or move that file.',
    );
  }
}

function removeIfEmpty(folder: string): Promise<void> {
  return rmdir(folder).catch(() => undefined);
}
