import type { Target } from '../../doctor/target.ts';
import { poolRunner } from '../../library/runner.ts';
import type { GameOptions } from '../../unity/game-visit.ts';
import { Access } from '../access.ts';
import { INSTALLATION } from '../installation.ts';
import { Preflight, type Game } from '../preflight.ts';

export async function withPreflight<Result>(
  target: Target | undefined,
  work: (preflight: Preflight) => Promise<Result>,
): Promise<Result> {
  const runner = await poolRunner(INSTALLATION.bundle('worker'));
  try {
    return await work(new Preflight({ access: await Access.to(), runner, target }));
  } finally {
    await runner.close();
  }
}

/** Loads gRPC only when a game is waited for. */
export async function liveGame(options: GameOptions): Promise<Game> {
  return (await import('../../unity/probe.ts')).probeGame(options);
}
