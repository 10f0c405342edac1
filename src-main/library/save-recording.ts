import { closeSync, fsyncSync, lstatSync, openSync, renameSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { explainAt } from '../demo/errors.ts';
import { fileSink, withFileSource } from '../demo/file.ts';
import type { BehaviorSpec } from '../demo/model.ts';
import { joiningObstacles, withLayout, withoutTeam } from '../demo/spec.ts';
import type { Stamp } from '../demo/stamp.ts';
import { DemoWriter, type Totals } from '../demo/writer.ts';
import { examine } from '../doctor/examine.ts';
import { treat } from '../doctor/treat.ts';
import { indexJournal, takeChunks } from '../record/journal-index.ts';
import { demoStem, safeName } from './paths.ts';

const RECORDED: Stamp = { pairing: 'recorded', actionScale: 1, source: '' };

export interface SavedRecording {
  /** One per behaviour. */
  readonly files: readonly (Totals & { readonly path: string; readonly behavior: string })[];
  /** The earlier recording, if its episodes are in the first file. */
  readonly continued?: string;
  readonly notes: readonly string[];
}

export interface UnfinishedRecording {
  readonly path: string;
  readonly pid: number;
  readonly name: string;
  readonly steps: number;
  readonly takes: number;
}

export function describeJournal(path: string): UnfinishedRecording {
  const { start, behaviors } = withFileSource(path, indexJournal);
  const takes = behaviors.flatMap((behavior) => behavior.takes);
  const steps = takes.reduce((sum, take) => sum + take.steps, 0);
  return { path, pid: start.pid, name: basename(start.out), steps, takes: takes.length };
}

/** Turns a journal into demos, under names that are free, and only then removes it. */
export function saveRecording(journalPath: string, out?: string): SavedRecording {
  const saved = withFileSource(journalPath, (journal) => {
    const { start, behaviors } = indexJournal(journal);
    const firstPath = out ?? start.out;
    const drafts = behaviors.map((kept, index) => ({
      kept,
      scratchPath: `${firstPath}.${index}.partial`,
      wantedPath:
        index === 0 ? firstPath : `${demoStem(firstPath)}-${safeName(kept.spec.name)}.demo`,
    }));
    try {
      const notes: string[] = [];
      const totals = drafts.map(({ kept, scratchPath }, index) => {
        const spec = start.layout ? withLayout(kept.spec, start.layout) : kept.spec;
        return writeDemo(scratchPath, spec, (writer) => {
          if (index === 0 && start.continues)
            notes.push(...copyEarlier(start.continues, spec, writer));
          for (const chunk of takeChunks(journal, kept)) writer.write(chunk);
        });
      });
      const files = drafts.map(({ kept, scratchPath, wantedPath }, index) => {
        const path = freePath(wantedPath);
        renameSync(scratchPath, path);
        return { ...totals[index]!, path, behavior: kept.spec.name };
      });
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

function writeDemo(path: string, spec: BehaviorSpec, fill: (writer: DemoWriter) => void): Totals {
  const descriptor = openSync(path, 'w');
  try {
    const writer = new DemoWriter(fileSink(descriptor), spec, RECORDED, withoutTeam(spec.name));
    fill(writer);
    const totals = writer.close();
    // The journal is about to go, so this must outlast a power cut.
    fsyncSync(descriptor);
    return totals;
  } finally {
    closeSync(descriptor);
  }
}

/** Writes the repaired episodes of an earlier recording, or returns why it cannot. */
function copyEarlier(path: string, spec: BehaviorSpec, writer: DemoWriter): string[] {
  const alone = 'The new takes were saved by themselves.';
  try {
    return withFileSource(path, (source) => {
      const earlier = treat(source, examine(source));
      const differences = joiningObstacles(earlier.spec, spec);
      if (differences.length > 0) return [`${alone} "${path}" has ${differences.join('; ')} now.`];
      for (const chunk of earlier.chunks) writer.write(chunk);
      return [];
    });
  } catch (error) {
    if (writer.totals.steps > 0) throw error;
    return [`${alone} ${explainAt(path, error).message}`];
  }
}
