import pMap from 'p-map';
import type { LedgerEntry } from '../../library/ledger.ts';
import type { OutputFolder } from '../../library/output-folder.ts';
import type { DatasetFormat } from '../names.ts';
import type { ScratchFile } from './scratch-outputs.ts';

const AT_ONCE = { concurrency: 8 };

/** One version of one dataset. */
export interface Edition {
  readonly name: string;
  readonly keyFile: string;
  /** Changes when the sources, the options or Retake do. */
  readonly recipe: string;
}

/** The datasets of one format in an output folder. Each is many files, which change together. */
export class DatasetFolder {
  constructor(
    readonly out: OutputFolder,
    readonly format: DatasetFormat,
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
    const { name: dataset, keyFile, recipe } = edition;
    const commit = ({ name, path }: ScratchFile): Promise<boolean> =>
      this.out.commit(path, { name, writer: this.format, recipe, result: dataset });
    await pMap(files, ({ name }) => this.out.assertFree(name), { ...AT_ONCE, signal });
    if (files.length > 1) await this.out.retire(keyFile);
    const others = files.filter(({ name }) => name !== keyFile);
    await pMap(others, commit, { ...AT_ONCE, stopOnError: false }).catch((error: unknown) => {
      throw (error as AggregateError).errors[0];
    });
    await this.#retire(this.#filesOf(dataset).filter((entry) => entry.recipe !== recipe));
    await commit(files.find(({ name }) => name === keyFile)!);
  }

  retireAllBut(datasets: readonly string[]): Promise<void> {
    return this.#retire(this.#files().filter(({ result }) => !datasets.includes(result as string)));
  }

  /** The deepest first, so that each folder is empty when its own last file goes. */
  async #retire(entries: readonly LedgerEntry[]): Promise<void> {
    const depth = ({ name }: LedgerEntry): number => name.split('/').length;
    for (const { name } of [...entries].sort((a, b) => depth(b) - depth(a))) {
      await this.out.retire(name);
    }
  }

  #filesOf(dataset: string): LedgerEntry[] {
    return this.#files().filter(({ result }) => result === dataset);
  }

  #files(): LedgerEntry[] {
    return this.out.entries.filter(({ writer }) => writer === this.format);
  }
}
