import { existsSync } from 'node:fs';
import { copyFile, rm, stat } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { withExportDefaults, type Choices } from '../doctor/codes.ts';
import { hasOpenError, toFinding } from '../doctor/finding.ts';
import type { Target } from '../doctor/target.ts';
import type { DatasetFormat } from '../formats/names.ts';
import { eachSource, type BatchContext } from './batch.ts';
import type { LedgerEntry } from './ledger.ts';
import { OutputFolder } from './output-folder.ts';
import { copiesAmong } from './provenance.ts';
import { backupNameFor, removalNotes, setAsideNote } from './retirement.ts';
import { failedRewrite, type Rewrite, type RewriteOptions } from './rewrite.ts';
import type { Source } from './sources.ts';

export interface WriteRequest {
  readonly out: string;
  readonly target?: Target;
  /** For every file. */
  readonly choices?: Choices;
  /** For single files, by path. These win. */
  readonly choicesByPath?: Readonly<Record<string, Choices>>;
  readonly dryRun?: boolean;
}

export interface FileOutcome extends Rewrite {
  readonly path: string;
  readonly status: 'written' | 'up-to-date' | 'planned' | 'left-out' | 'failed';
  /** Below the output folder. */
  readonly output?: string;
}

export interface BatchReport {
  readonly out: string;
  readonly files: readonly FileOutcome[];
  /** What concerns the output folder and not one source. */
  readonly notes: readonly string[];
  readonly wasCancelled: boolean;
}

type Purpose = Pick<RewriteOptions, 'actionScale' | 'isExport'>;

export const FAITHFUL: Purpose = { actionScale: 1, isExport: false };

/** A rewritten source that has no name in the output folder yet. */
export interface Staged {
  readonly source: Source;
  readonly result: Rewrite;
  readonly recipe?: string;
  readonly scratchPath?: string;
  /** The name of an earlier output that is still up to date. */
  readonly current?: string;
}

/** The steps that repair and export share: rewrite each source, then move it into place. */
export class Staging {
  readonly folder: OutputFolder;
  /** What became of earlier outputs. */
  readonly notes: string[] = [];
  readonly #writer: string;
  readonly #request: WriteRequest;
  readonly #earlier: ReadonlyMap<string | undefined, LedgerEntry>;

  readonly #copies: ReadonlyMap<Source, Source>;

  private constructor(
    folder: OutputFolder,
    writer: string,
    request: WriteRequest,
    copies: ReadonlyMap<Source, Source>,
  ) {
    this.#copies = copies;
    this.folder = folder;
    this.#writer = writer;
    this.#request = request;
    this.#earlier = new Map(this.earlierOutputs.map((entry) => [entry.source, entry]));
  }

  /** Lends a staging to `use`, and clears up whatever happens. */
  static async run<Result>(
    writer: 'repair' | 'export' | 'merge' | 'split' | DatasetFormat,
    sources: readonly Source[],
    request: WriteRequest,
    use: (staging: Staging) => Promise<Result>,
  ): Promise<Result> {
    const folder = await OutputFolder.open(
      request.out,
      sources.map(({ realPath }) => realPath),
    );
    // A repair keeps its sources apart. All else would take the same episodes twice.
    const copies = writer === 'repair' ? new Map() : await copiesAmong(sources);
    try {
      return await use(new Staging(folder, writer, request, copies));
    } finally {
      if (!request.dryRun) await folder.close();
    }
  }

  /** What this command wrote here before. */
  get earlierOutputs(): LedgerEntry[] {
    return this.folder.entries.filter(({ writer }) => writer === this.#writer);
  }

  earlierName(source: Source): string | undefined {
    return this.#earlier.get(this.keyOf(source))?.name;
  }

  /** Gives nothing if it is cancelled. */
  async stageAll(
    sources: readonly Source[],
    purpose: Purpose,
    context: BatchContext,
  ): Promise<Staged[] | undefined> {
    const staged = await eachSource(sources, context, (source) =>
      this.stage(source, purpose, context),
    );
    return staged.length === sources.length ? staged : undefined;
  }

  async stage(
    source: Source,
    purpose: Purpose,
    { runner, signal, editsOf }: BatchContext,
  ): Promise<Staged> {
    if (source.error) return { source, result: failedRewrite(source.error) };
    const original = this.#copies.get(source);
    if (original) return { source, result: leftOutAsCopy(original) };
    const { target, choices, choicesByPath, dryRun } = this.#request;
    try {
      const answers = { ...choices, ...choicesByPath?.[source.path] };
      const options = {
        ...purpose,
        target,
        choices: purpose.isExport ? withExportDefaults(answers) : answers,
        edits: await editsOf?.(source),
      };
      const { size, mtimeMs, ctimeMs } = await stat(source.realPath);
      const recipe = JSON.stringify([manifest.version, size, mtimeMs, ctimeMs, options]);
      const name = this.earlierName(source);
      const entry = name === undefined ? undefined : await this.folder.intact(name);
      if (entry?.recipe === recipe && entry.result) {
        return { source, recipe, result: entry.result as Rewrite, current: entry.name };
      }
      const scratchPath = dryRun ? undefined : this.folder.scratchPath();
      const job = { path: source.path, outputPath: scratchPath, options };
      const result = await runner.run('rewrite', job, signal);
      // On a full disk, the room that a failed file took may be enough for the next.
      if (!result.after && scratchPath) await rm(scratchPath, { force: true });
      return { source, recipe, result, scratchPath };
    } catch (error) {
      signal?.throwIfAborted();
      return { source, result: failedRewrite(error) };
    }
  }

  /** Copies an up-to-date output aside if it is to get another name, which may be another's now. */
  async release(staged: Staged, name: string): Promise<Staged> {
    if (staged.current === undefined || staged.current === name) return staged;
    if (this.#request.dryRun) return { ...staged, current: undefined };
    const scratchPath = this.folder.scratchPath();
    await copyFile(join(this.folder.path, staged.current), scratchPath);
    return { ...staged, scratchPath, current: undefined };
  }

  async place(
    { source, result, recipe, scratchPath, current }: Staged,
    name: string,
  ): Promise<FileOutcome> {
    const { path } = source;
    if (!result.after) return unplaced({ source, result });
    try {
      if (current === name) return { path, status: 'up-to-date', output: name, ...result };
      if (!scratchPath) {
        await this.folder.assertFree(name);
        return { path, status: 'planned', output: name, ...result };
      }
      const key = this.keyOf(source);
      const earlier = this.#earlier.get(key);
      if (earlier?.name === name && result.lost.bytes > (earlier.result as Rewrite).lost.bytes)
        await this.#setAside(earlier);
      const entry = { name, writer: this.#writer, source: key, recipe, result };
      const isNew = await this.folder.commit(scratchPath, entry);
      return { path, status: isNew ? 'written' : 'up-to-date', output: name, ...result };
    } catch (error) {
      return { path, status: 'failed', ...failedRewrite(error, result) };
    }
  }

  /** Removes this command's other outputs. One that may be the only copy is set aside. */
  async retireAllBut(
    kept: ReadonlySet<string | undefined>,
    staged: readonly Staged[],
  ): Promise<void> {
    const isLost = this.lostSources(staged);
    const removed = [];
    for (const entry of this.earlierOutputs.filter(({ name }) => !kept.has(name))) {
      if (isLost(entry.source ?? '')) await this.#setAside(entry);
      else if (await this.folder.retire(entry.name)) removed.push(entry.name);
    }
    this.notes.push(...removalNotes(removed));
  }

  async #setAside({ name, sha256 }: LedgerEntry): Promise<void> {
    const backupName = backupNameFor(name, sha256);
    if (await this.folder.retire(name, backupName))
      this.notes.push(setAsideNote(name, this.folder.backupPath(backupName)));
  }

  /** Tells, by its key, a source of which an earlier output may be the only good copy. */
  lostSources(staged: readonly Staged[]): (key: string) => boolean {
    const failed = staged.filter(({ result }) => hasOpenError(result) || result.lost.bytes > 0);
    const keys = new Set(failed.map(({ source }) => this.keyOf(source)));
    return (key) => keys.has(key) || this.isGone(key);
  }

  /** Whether the source with this key no longer exists. */
  isGone(key: string): boolean {
    return !existsSync(resolve(this.folder.path, key));
  }

  /** What the ledger calls a source. */
  keyOf({ realPath }: Source): string {
    return relative(this.folder.path, realPath);
  }
}

function leftOutAsCopy(original: Source): Rewrite {
  const message = `Retake made it from "${original.path}", which is a source too. To take this one instead, name only its folder.`;
  return {
    lost: { bytes: 0, steps: 0 },
    findings: [toFinding({ code: 'own-copy', severity: 'note', message })],
  };
}

export type UsableStaged = Staged & NonNullable<Rewrite['after']>;

/** Those from which a file came, with its totals and spec. */
export function usableOf(staged: readonly Staged[]): UsableStaged[] {
  return staged.flatMap((item) => (item.result.after ? { ...item, ...item.result.after } : []));
}

/** The outcome of a source from which no file came. */
export function unplaced({ source, result }: Staged): FileOutcome {
  if (!hasOpenError(result)) return { path: source.path, status: 'left-out', ...result };
  const findings = result.findings.map((finding) => ({ ...finding, applied: undefined }));
  return { path: source.path, status: 'failed', ...result, findings };
}
