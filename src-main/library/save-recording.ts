import { lstatSync, rmSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { explainAt, RetakeError, systemCode } from '../demo/errors.ts';
import { withFileSink, withFileSource } from '../demo/file.ts';
import type { ImageLayout, Recording } from '../demo/model.ts';
import { joiningObstacles, layoutOf, withLayout, withoutTeam } from '../demo/spec.ts';
import type { Stamp } from '../demo/stamp.ts';
import { demoStem } from '../demo/stem.ts';
import { DemoWriter, type Totals } from '../demo/writer.ts';
import { examine } from '../doctor/examine.ts';
import { stampFor } from '../doctor/treat.ts';
import { editedRecording } from '../edit/edited-recording.ts';
import { jointStamp } from '../edit/regroup.ts';
import { indexJournal, takeChunks } from '../record/journal-index.ts';
import type { JournalStart } from '../record/journal.ts';
import { safeName } from './paths.ts';
import { isRunning } from './processes.ts';
import { renamePatiently } from './rename.ts';

/** A journal in use is touched twice a second. */
const SILENCE_MS = 5000;
const POLL_MS = 100;
const RECORDED: Stamp = { pairing: 'recorded', actionScale: 1, source: '' };

export interface SavedRecording {
  /** One per behaviour. */
  readonly files: readonly (Totals & {
    readonly path: string;
    readonly behavior: string;
    readonly imageLayout?: ImageLayout;
  })[];
  /** The earlier recording, if its episodes are in the first file. */
  readonly continued?: string;
  readonly notes: readonly string[];
}

export interface UnfinishedRecording {
  readonly path: string;
  /** Another process is recording it now. */
  readonly isRunning: boolean;
  readonly name: string;
  readonly steps: number;
  readonly takes: number;
}

export function describeJournal(path: string): UnfinishedRecording {
  const { start, behaviors } = withFileSource(path, indexJournal);
  const takes = behaviors.flatMap((behavior) => behavior.takes);
  const steps = takes.reduce((sum, take) => sum + take.steps, 0);
  return {
    path,
    isRunning: isBeingWritten(path, start),
    name: basename(start.out),
    steps,
    takes: takes.length,
  };
}

/** A process id alone will not do: a killed process can linger, and Windows soon reuses its id. */
function isBeingWritten(path: string, { pid }: JournalStart): boolean {
  if (pid === process.pid || !isRunning(pid)) return false;
  const touchedAt = statSync(path).mtimeMs;
  const deadline = Math.min(touchedAt, Date.now()) + SILENCE_MS;
  while (Date.now() < deadline) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
    if (statSync(path).mtimeMs !== touchedAt) return true;
  }
  return false;
}

/** Turns a journal into demos, under names that are free, and only then removes it. */
export function saveRecording(journalPath: string, out?: string): SavedRecording {
  const saved = withFileSource(journalPath, (journal) => {
    const { start, behaviors } = indexJournal(journal);
    if (isBeingWritten(journalPath, start)) {
      throw new RetakeError(
        'busy',
        'This recording is still running.',
        'Stop it, and it saves itself.',
      );
    }
    const firstPath = out ?? start.out;
    const drafts = behaviors.map((kept, index) => ({
      kept,
      scratchPath: `${firstPath}.${index}.partial`,
      wantedPath:
        index === 0 ? firstPath : `${demoStem(firstPath)}-${safeName(kept.spec.name)}.demo`,
    }));
    try {
      const written = drafts.map(({ kept, scratchPath }, index) => {
        const spec = start.layout ? withLayout(kept.spec, start.layout) : kept.spec;
        const chunks = { [Symbol.iterator]: () => takeChunks(journal, kept) };
        return {
          spec,
          ...writeDraft(scratchPath, { spec, chunks }, index === 0 ? start : undefined),
        };
      });
      const files = drafts.map(({ scratchPath, wantedPath }, index) => {
        const { spec, totals } = written[index]!;
        const path = freePath(wantedPath);
        renamePatiently(scratchPath, path);
        return { ...totals, path, behavior: spec.name, imageLayout: layoutOf(spec) };
      });
      const notes = written.flatMap(({ problem }) => problem ?? []);
      return {
        files,
        notes,
        continued: files.length > 0 && notes.length === 0 ? start.continues : undefined,
      };
    } finally {
      for (const { scratchPath } of drafts) rmSync(scratchPath, { force: true });
    }
  });
  rmSync(journalPath);
  return saved;
}

/** `path`, or if that is taken the first numbered name after it. A recording is never replaced. */
export function freePath(path: string): string {
  let free = path;
  for (let number = 2; lstatSync(free, { throwIfNoEntry: false }); number++) {
    free = `${demoStem(path)}-${number}.demo`;
  }
  return free;
}

/** Writes the repaired and edited episodes of an earlier recording first, if it has any that fit. */
function writeDraft(
  path: string,
  takes: Recording,
  earlier?: Pick<JournalStart, 'continues' | 'edits'>,
): { totals: Totals; problem?: string } {
  const write = (parts: readonly Recording[], stamp: Stamp): Totals => {
    rmSync(path, { force: true });
    // The journal is about to go, so this must outlast a power cut.
    return withFileSink(
      path,
      (sink) => {
        const writer = new DemoWriter(sink, takes.spec, stamp, withoutTeam(takes.spec.name));
        for (const { chunks } of parts) for (const chunk of chunks) writer.write(chunk);
        return writer.close();
      },
      true,
    );
  };
  const { continues, edits } = earlier ?? {};
  if (continues === undefined) return { totals: write([takes], RECORDED) };
  try {
    return withFileSource(continues, (source) => {
      const examination = examine(source);
      const before = editedRecording(source, examination, { edits });
      const differences = joiningObstacles(before.spec, takes.spec);
      if (differences.length > 0)
        throw new RetakeError('spec-mismatch', `It has ${differences.join('; ')} now.`);
      const stamp = jointStamp([stampFor(examination.survey, basename(continues), 1), RECORDED]);
      return { totals: write([before, takes], stamp) };
    });
  } catch (error) {
    // A smaller file is no cure for a full disk: the journal stays, to be saved whole.
    if (systemCode(error) === 'ENOSPC') throw error;
    const problem = `The new takes were saved by themselves. ${explainAt(continues, error).message}`;
    return { totals: write([takes], RECORDED), problem };
  }
}
