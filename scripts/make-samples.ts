// Remakes assets/samples from the sandbox games, stored as Unity's recorder would store them.
import { writeFileSync } from 'node:fs';
import { encodeHeader } from '../src-main/demo/header.ts';
import type { Game } from '../src-main/sandbox/game.ts';
import { GAMES } from '../src-main/sandbox/games.ts';
import { withHabits } from '../src-main/sandbox/habits.ts';
import { recordAsUnity, type UnityRecording } from '../src-main/sandbox/unity-recorder.ts';
import { collectBytes } from '../src-main/testing/episodes.ts';

function play(game: Game, recording: UnityRecording): Uint8Array {
  return collectBytes((sink) => {
    recordAsUnity(game, sink, recording);
  });
}

/** What a crash leaves: a header without counters, and the blocks that had reached the disk. */
function crashed(bytes: Uint8Array, name: string): Uint8Array {
  const cut = bytes.slice(0, 33 + 4096 * Math.floor(bytes.length / 4096 - 1));
  cut.set(encodeHeader({ name, records: 0, episodes: 0, meanReward: 0 }));
  return cut;
}

const { ball, maze, catcher, tag } = GAMES;
const samples = {
  'Ball expert': play(ball, { records: 2100, seed: 1 }),
  'Ball, editor crashed': crashed(
    play(ball, { records: 900, seed: 2, heuristic: withHabits(ball, 2) }),
    'Ball',
  ),
  'Ball, no heuristic': play(ball, { records: 120, seed: 3, heuristic: () => [0, 0] }),
  'Maze expert': play(maze, { records: 400, seed: 4 }),
  'Catcher expert': play(catcher, { records: 650, seed: 5 }),
  'Tag expert': play(tag, { records: 600, seed: 6 }),
};
for (const [name, bytes] of Object.entries(samples))
  writeFileSync(`assets/samples/${name}.demo`, bytes);
