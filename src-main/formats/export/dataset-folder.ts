import pMap from 'p-map';
import type { LedgerEntry } from '../../library/ledger.ts';
import type { OutputFolder } from '../../library/output-folder.ts';
import { backupNameFor, removalNotes, setAsideNote } from '../../library/retirement.ts';
import type { DatasetFormat } from '../names.ts';
import type { ScratchFile } from './scratch-outputs.ts';

const AT_ONCE = { concurrency: 8 };

/** One version of one dataset. */
export interface Edition {
  readonly name: string;
  readonly keyFile: string;
  /** Changes when the sources, the options or Retake do. */
  readonly recipe: string;
  /** What the ledger calls its sources. */
  readonly parts: string[];
}

/** The datasets of one format in an output folder. Each is many files, which change together. */
export class DatasetFolder {
  /** What became of earlier datasets. */
  readonly notes: string[] = [];

  constructor(
    readonly out: OutputFolder,
    readonly format: DatasetFormat,
    private readonly isLost: (source: string) => boolean,
  ) {}

  /** Whether an earlier run wrote all of this edition, and nobody has changed it. */
  async holds({ name, keyFile, recipe }: Edition): Promise<boolean> {
    if ((await this.out.intact(keyFile))?.recipe !== recipe) return false;
    const entries = await pMap(this.#filesOf(name), (file) => this.out.intact(file.name), AT_ONCE);
    return entries.every((entry) => entry?.recipe === recipe);
  }

  /** Its key file goes first and comes last, so that no loader ever opens a mix of two editions. */
  async publish(
    edition: Edition,
    files: readonly ScratchFile[],
    signal: AbortSignal | undefined,
  ): Promise<void> {
    const { name: dataset, keyFile, recipe, parts } = edition;
    const entry = { writer: this.format, recipe, result: dataset };
    const commit = ({ name, path }: ScratchFile): Promise<boolean> =>
      this.out.commit(path, { name, ...entry, ...(name === keyFile && { parts }) });
    await pMap(files, ({ name }) => this.out.assertFree(name), { ...AT_ONCE, signal });
    await this.#setAsideIfOnlyCopy(dataset);
    if (files.length > 1) await this.out.retire(keyFile);
    const others = files.filter(({ name }) => name !== keyFile);
    await pMap(others, commit, { ...AT_ONCE, stopOnError: false }).catch((error: unknown) => {
      throw (error as AggregateError).errors[0];
    });
    await this.#retire(this.#filesOf(dataset).filter((entry) => entry.recipe !== recipe));
    await commit(files.find(({ name }) => name === keyFile)!);
  }

  async retireAllBut(kept: readonly string[]): Promise<void> {
    const removed = [];
    for (const dataset of new Set(this.#files().map(({ result }) => result as string))) {
      if (kept.includes(dataset)) continue;
      await this.#setAsideIfOnlyCopy(dataset);
      if (await this.#retire(this.#filesOf(dataset))) removed.push(dataset);
    }
    this.notes.push(...removalNotes(removed));
  }

  async #setAsideIfOnlyCopy(dataset: string): Promise<void> {
    const files = this.#filesOf(dataset);
    const key = files.find(({ parts }) => parts?.some(this.isLost));
    if (!key) return;
    const backupName = backupNameFor(dataset, key.recipe!);
    // The key file names the sources, so after a kill it must still be here.
    await this.#retire(
      files.filter((file) => file !== key),
      backupName,
    );
    if (await this.#retire([key], backupName))
      this.notes.push(setAsideNote(dataset, this.out.backupPath(backupName)));
  }

  /** The deepest first, so that each folder is empty when its own last file goes. */
  async #retire(entries: readonly LedgerEntry[], backupName?: string): Promise<boolean> {
    const depth = ({ name }: LedgerEntry): number => name.split('/').length;
    let hasRetired = false;
    for (const { name } of [...entries].sort((a, b) => depth(b) - depth(a)))
      if (await this.out.retire(name, backupName && `${backupName}/${name}`)) hasRetired = true;
    return hasRetired;
  }

  #filesOf(dataset: string): LedgerEntry[] {
    return this.#files().filter(({ result }) => result === dataset);
  }

  #files(): LedgerEntry[] {
    return this.out.entries.filter(({ writer }) => writer === this.format);
  }
}
