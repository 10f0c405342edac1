import { closeSync, openSync } from 'node:fs';
import { explainAt, RetakeError, systemCode } from '../../demo/errors.ts';
import { fileSink } from '../../demo/file.ts';
import { GAMES } from '../../sandbox/games.ts';
import type { GameName } from '../../sandbox/names.ts';
import { runPlayer } from '../../sandbox/player.ts';
import { recordAsUnity, type UnityRecording } from '../../sandbox/unity-recorder.ts';

export function playSandbox(game: GameName, port: number, agents: number): Promise<void> {
  return runPlayer(GAMES[game], port, agents);
}

/** Writes the play of a game's expert as Unity's recorder would. */
export function recordExpert(game: GameName, path: string, recording: UnityRecording): void {
  let descriptor: number;
  try {
    descriptor = openSync(path, 'wx');
  } catch (error) {
    const taken = new RetakeError('output-taken', 'It exists already.', 'Choose another name.');
    throw explainAt(path, systemCode(error) === 'EEXIST' ? taken : error);
  }
  try {
    recordAsUnity(GAMES[game], fileSink(descriptor), recording);
  } finally {
    closeSync(descriptor);
  }
}
