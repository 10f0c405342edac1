import { rmSync } from 'node:fs';
import { explainAt, RetakeError } from '../../demo/errors.ts';
import { withFileSink } from '../../demo/file.ts';
import { renamePatiently } from '../../library/rename.ts';
import { freePath } from '../../library/save-recording.ts';
import { GAMES } from '../../sandbox/games.ts';
import type { GameName } from '../../sandbox/names.ts';
import { runPlayer } from '../../sandbox/player.ts';
import { recordAsUnity, type UnityRecording } from '../../sandbox/unity-recorder.ts';

export function playSandbox(game: GameName, port: number, agents: number): Promise<void> {
  return runPlayer(GAMES[game], port, agents);
}

/** Writes the play of a game's expert as Unity's recorder would. */
export function recordExpert(game: GameName, path: string, recording: UnityRecording): void {
  const scratchPath = `${path}.${process.pid}.partial`;
  try {
    if (freePath(path) !== path)
      throw new RetakeError('output-taken', 'It exists already.', 'Choose another name.');
    withFileSink(scratchPath, (sink) => recordAsUnity(GAMES[game], sink, recording));
    renamePatiently(scratchPath, path);
  } catch (error) {
    throw explainAt(path, error);
  } finally {
    rmSync(scratchPath, { force: true });
  }
}
