import { appendFileSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { systemCode } from '../demo/errors.ts';
import { renamePatiently } from './rename.ts';

/** Unity and the trainers pass over folders whose name starts with a dot. */
export const OWN_FOLDER = '.retake';

const entrySchema = z.object({
  /** Below the output folder, with forward slashes. */
  name: z.string().check(z.refine((name) => !name.split(/[\\/]/).includes('..'))),
  sha256: z.string(),
  /** The command that wrote it. */
  writer: z.string(),
  /** The source's path from the output folder. */
  source: z.optional(z.string()),
  /** The same, of each source of a merge or a dataset. */
  parts: z.optional(z.array(z.string())),
  /** Changes when the source, the options or Retake do. */
  recipe: z.optional(z.string()),
  result: z.optional(z.unknown()),
});

export type LedgerEntry = z.infer<typeof entrySchema>;

/**
 * What Retake wrote into a folder, one JSON line a file. A line is added before its file is moved
 * into place, so that after a kill at any moment every output is still known by its hash.
 */
export class Ledger {
  readonly #path: string;
  /** By name, newest last. A kill can leave the file matching an older one. */
  readonly #entries = new Map<string, LedgerEntry[]>();

  private constructor(path: string) {
    this.#path = path;
  }

  /** That of an output folder, which is empty if Retake never wrote there. */
  static async load(folder: string): Promise<Ledger> {
    const path = join(folder, OWN_FOLDER, 'outputs.jsonl');
    const ledger = new Ledger(path);
    const text = await readFile(path, 'utf8').catch((error: unknown) => {
      if (systemCode(error) === 'ENOENT') return '';
      throw error;
    });
    for (const line of text.split('\n')) {
      const entry = parseLine(line);
      if (entry) ledger.#remember(entry);
    }
    return ledger;
  }

  /** The newest entry for each name. */
  get latest(): LedgerEntry[] {
    return [...this.#entries.values()].map((history) => history.at(-1)!);
  }

  newest(name: string): LedgerEntry | undefined {
    return this.#entries.get(name)?.at(-1);
  }

  /** The entry that describes a file with this name and content. */
  find(name: string, sha256: string): LedgerEntry | undefined {
    return this.#entries.get(name)?.findLast((entry) => entry.sha256 === sha256);
  }

  add(entry: LedgerEntry): void {
    // The leading line break ends a line that a kill may have torn.
    appendFileSync(this.#path, `\n${JSON.stringify(entry)}`);
    this.#remember(entry);
  }

  /** Forgets the name's history, now that its file is known to be `entry`, or gone. */
  settle(name: string, entry?: LedgerEntry): void {
    if (entry) this.#entries.set(name, [entry]);
    else this.#entries.delete(name);
  }

  async compact(temporaryPath: string): Promise<void> {
    const lines = [...this.#entries.keys()]
      .sort()
      .flatMap((name) => this.#entries.get(name)!.map((entry) => JSON.stringify(entry)));
    await writeFile(temporaryPath, lines.join('\n'));
    renamePatiently(temporaryPath, this.#path);
  }

  #remember(entry: LedgerEntry): void {
    this.#entries.set(entry.name, [...(this.#entries.get(entry.name) ?? []), entry]);
  }
}

function parseLine(line: string): LedgerEntry | undefined {
  try {
    return entrySchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}
