import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { explainAt, RetakeError } from '../../demo/errors.ts';
import type { Finding } from '../../doctor/finding.ts';
import { layoutFor, type Target } from '../../doctor/target.ts';
import { freePath, saveRecording, type SavedRecording } from '../../library/save-recording.ts';
import { autoPilot } from '../../record/auto-pilot.ts';
import { randomDriver } from '../../record/drivers.ts';
import { Journal, JOURNAL_ENDING } from '../../record/journal.ts';
import type { Returns } from '../../record/roster.ts';
import { Session, type SessionOptions } from '../../record/session.ts';
import { buildCommand, launchPlayer, type Player } from '../../unity/player.ts';
import { serveExchange } from '../../unity/server.ts';

export interface RecordRequest extends SessionOptions {
  readonly out: string;
  readonly port: number;
  readonly driver: string;
  readonly behavior?: string;
  /** A built Unity player to start, and to end afterwards. */
  readonly player?: string;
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

/** Records without a window until the stop rule is met, the game leaves or `signal` says so. */
export async function record(
  request: RecordRequest,
  signal: AbortSignal,
  onListening: (port: number) => void,
): Promise<RecordResult> {
  const driver = randomDriver(request.seed);
  const journal = openJournal(request);
  let leave: (error?: RetakeError) => void = () => undefined;
  const departure = new Promise<RetakeError | undefined>((resolve) => (leave = resolve));
  const session = new Session(journal, autoPilot(driver, request.behavior, leave), request);
  signal.addEventListener('abort', () => {
    leave();
  });

  let failure: RetakeError | undefined;
  try {
    const server = await serveExchange(request.port, session.link);
    let player: Player | undefined;
    try {
      onListening(server.port);
      if (request.player)
        player = await launchPlayer(await buildCommand(request.player, server.port));
      failure = await Promise.race([
        departure,
        ...(player ? [player.exited.then(() => undefined)] : []),
      ]);
    } finally {
      session.end();
      await server.close();
      await player?.end();
    }
  } catch (error) {
    session.end();
    journal.close();
    rmSync(journal.path);
    throw error;
  }
  journal.close();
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
    return saveRecording(journalPath, out);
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
      `An unfinished recording for "${out}" is still there.`,
      `Save it with: retake recover "${journalPath}"`,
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
