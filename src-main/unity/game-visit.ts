import { explain, type RetakeError } from '../demo/errors.ts';
import { buildCommand, launchPlayer, type Player } from './player.ts';
import { serveExchange, type ExchangeHandler } from './server.ts';

export interface GameOptions {
  readonly port: number;
  /** A built Unity player to start, and to end afterwards. */
  readonly player?: string;
  readonly signal?: AbortSignal;
  onListening?(port: number): void;
}

/** One visit of one game, for commands that have no window. */
export class GameVisit {
  readonly #departure: Promise<unknown>;
  /** Ends the visit, with the reason if the game had to be sent away. */
  leave: (error?: unknown) => void = () => undefined;

  constructor() {
    this.#departure = new Promise((resolve) => (this.leave = resolve));
  }

  /** Serves the game until it leaves or the signal says so, and returns why it was sent away. */
  async host(
    link: ExchangeHandler,
    options: GameOptions,
    onEnd?: () => void,
  ): Promise<RetakeError | undefined> {
    options.signal?.addEventListener('abort', () => this.leave());
    if (options.signal?.aborted) this.leave();
    let server: Awaited<ReturnType<typeof serveExchange>> | undefined;
    let player: Player | undefined;
    try {
      server = await serveExchange(options.port, link);
      options.onListening?.(server.port);
      if (options.player)
        player = await launchPlayer(await buildCommand(options.player, server.port));
      void player?.exited.then(() => this.leave());
      const failure = await this.#departure;
      return failure === undefined ? undefined : explain(failure);
    } finally {
      onEnd?.();
      await server?.close();
      await player?.end();
    }
  }
}
