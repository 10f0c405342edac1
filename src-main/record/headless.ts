import type { RetakeError } from '../demo/errors.ts';
import { buildCommand, launchPlayer, type Player } from '../unity/player.ts';
import { serveExchange } from '../unity/server.ts';
import { autoPilot } from './auto-pilot.ts';
import type { Driver } from './drivers.ts';
import type { Journal } from './journal.ts';
import { Session, type SessionOptions } from './session.ts';

export interface HeadlessOptions extends SessionOptions {
  readonly port: number;
  readonly behavior?: string;
  /** A built Unity player to start, and to end afterwards. */
  readonly player?: string;
  readonly signal?: AbortSignal;
  onListening?(port: number): void;
}

/**
 * Lets a driver play until the stop rule is met, the game leaves or the signal says so. It throws
 * only before anything is recorded; `failure` says why a game was sent away later.
 */
export async function playHeadless(
  journal: Pick<Journal, 'append' | 'sync'>,
  driver: Driver,
  options: HeadlessOptions,
): Promise<{ session: Session; failure?: RetakeError }> {
  let leave: (error?: RetakeError) => void = () => undefined;
  const departure = new Promise<RetakeError | undefined>((resolve) => (leave = resolve));
  options.signal?.addEventListener('abort', () => leave());
  if (options.signal?.aborted) leave();

  const session = new Session(journal, autoPilot(driver, options.behavior, leave), options);
  let server: Awaited<ReturnType<typeof serveExchange>> | undefined;
  let player: Player | undefined;
  try {
    server = await serveExchange(options.port, session.link);
    options.onListening?.(server.port);
    if (options.player)
      player = await launchPlayer(await buildCommand(options.player, server.port));
    void player?.exited.then(() => leave());
    return { session, failure: await departure };
  } finally {
    session.end();
    await server?.close();
    await player?.end();
  }
}
