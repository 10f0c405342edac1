import { explain, RetakeError } from '../demo/errors.ts';
import type { BehaviorSpec } from '../demo/model.ts';
import { withoutTeam } from '../demo/spec.ts';
import { UnityLink, type GameListener } from './link.ts';
import { buildCommand, launchPlayer, type Player } from './player.ts';
import { serveExchange } from './server.ts';
import { FULL_SPEED } from './side-channels.ts';

/** A behaviour shows its sensors only when it asks for a decision, which not all do at once. */
const WATCHED_STEPS = 50;

export interface ProbeOptions {
  readonly port: number;
  /** A built Unity player to start, and to end afterwards. */
  readonly player?: string | undefined;
  readonly signal?: AbortSignal;
  onListening?(port: number): void;
}

/** Waits for a game, lets it idle for a moment to learn its behaviours, and tells it to quit. */
export async function probeGame(options: ProbeOptions): Promise<BehaviorSpec[]> {
  const specs = new Map<string, BehaviorSpec>();
  let steps = 0;
  let leave: (error?: unknown) => void = () => undefined;
  const departure = new Promise<unknown>((resolve) => (leave = resolve));
  const listener: GameListener = {
    onConnect: () => ({ engine: FULL_SPEED }),
    onStep(entries) {
      for (const { behavior } of entries) specs.set(withoutTeam(behavior.spec.name), behavior.spec);
      return Promise.resolve(++steps < WATCHED_STEPS ? new Map() : 'quit');
    },
    onDisconnect: leave,
  };
  options.signal?.addEventListener('abort', () => leave());

  const server = await serveExchange(options.port, new UnityLink(listener, 0));
  let player: Player | undefined;
  try {
    options.onListening?.(server.port);
    if (options.player)
      player = await launchPlayer(await buildCommand(options.player, server.port));
    void player?.exited.then(() => leave());
    const failure = await departure;
    if (failure) throw explain(failure);
  } finally {
    await server.close();
    await player?.end();
  }
  if (specs.size > 0) return [...specs.values()];
  throw new RetakeError(
    'no-game',
    'No agent of a game asked for a decision.',
    'Press Play while Retake waits, with a Decision Requester and the Behavior Type at Default.',
  );
}
