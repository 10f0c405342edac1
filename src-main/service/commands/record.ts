import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { explainAt, RetakeError } from '../../demo/errors.ts';
import type { Finding } from '../../doctor/finding.ts';
import { layoutFor, type Target } from '../../doctor/target.ts';
import { notesOnLayouts } from '../../library/layout-notes.ts';
import { freePath, saveRecording, type SavedRecording } from '../../library/save-recording.ts';
import { randomDriver } from '../../record/drivers.ts';
import { playHeadless, type HeadlessOptions } from '../../record/headless.ts';
import { Journal, JOURNAL_ENDING } from '../../record/journal.ts';
import type { Returns } from '../../record/roster.ts';
import { loadModels } from '../models.ts';

export interface RecordRequest extends HeadlessOptions {
  readonly out: string;
  /** `random`, or the path of a model or a folder of them. */
  readonly driver: string;
  readonly isDeterministic: boolean;
  readonly continues?: string;
  readonly target?: Target;
}

export interface RecordResult extends SavedRecording {
  readonly returns: Returns;
  readonly stats: Record<string, number>;
  readonly findings: readonly Finding[];
  /** Why the game was sent away early. */
  readonly error?: string;
}

/** Records without a window, at full speed. */
export async function record(request: RecordRequest): Promise<RecordResult> {
  const driver =
    request.driver === 'random'
      ? randomDriver(request.seed)
      : await loadModels(request.driver, request.isDeterministic);
  const journal = openJournal(request);
  const { session, failure } = await playHeadless(journal, driver, request)
    .finally(() => journal.close())
    .catch((error: unknown) => {
      rmSync(journal.path);
      throw error;
    });
  const { roster, stats, recorder } = session;
  return {
    ...recover(journal.path),
    returns: roster.returns,
    stats: Object.fromEntries(stats),
    findings: recorder.doctor.findings(),
    error: failure?.message,
  };
}

/** Saves the demos of a journal. */
export function recover(journalPath: string, out?: string): SavedRecording {
  try {
    const saved = saveRecording(journalPath, out);
    const layouts = saved.files.map(({ imageLayout }) => imageLayout);
    return { ...saved, notes: [...saved.notes, ...notesOnLayouts(layouts)] };
  } catch (error) {
    const { code, message } = explainAt(journalPath, error);
    const isKept = code === 'file-access' && existsSync(journalPath);
    throw new RetakeError(
      code,
      message,
      isKept ? 'Nothing is lost: "retake recover" saves that file.' : undefined,
    );
  }
}

function openJournal({ out, continues, target }: RecordRequest): Journal {
  const journalPath = out + JOURNAL_ENDING;
  if (continues && !existsSync(continues)) {
    throw new RetakeError(
      'missing-file',
      `"${continues}" does not exist.`,
      'Check the path after --continue.',
    );
  }
  if (existsSync(journalPath)) {
    throw new RetakeError(
      'output-taken',
      `Another recording for "${out}" is running, or was left unfinished.`,
      `If it has stopped, save it with: retake recover "${journalPath}"`,
    );
  }
  try {
    if (freePath(out) !== out) {
      throw new RetakeError(
        'output-taken',
        'It exists, and a recording never replaces a file.',
        'Choose another name.',
      );
    }
    mkdirSync(dirname(out), { recursive: true });
    const start = {
      out: resolve(out),
      continues: continues && resolve(continues),
      layout: target && layoutFor(target),
    };
    return new Journal(journalPath, start);
  } catch (error) {
    throw explainAt(out, error);
  }
}
