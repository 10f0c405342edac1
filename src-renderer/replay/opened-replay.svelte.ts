import type { Choices, Replay, Scene } from '#service';
import { messageOf } from '../app/app.svelte.ts';
import { service } from '../app/connection.ts';

/** A file as far as the service has indexed it. */
export class OpenedReplay {
  readonly handle: string = crypto.randomUUID();
  readonly path: string;
  replay = $state.raw<Replay>();
  scene = $state.raw<Scene>();
  failure = $state<string>();
  #isClosed = false;
  #indexing = Promise.resolve();

  constructor(path: string) {
    this.path = path;
  }

  /** Again for new choices, since they change what a repair would do. */
  index(choices: Choices): void {
    this.#indexing = this.#indexing
      .then(() => this.#indexWhole(choices))
      .catch((error: unknown) => void (this.failure = messageOf(error)));
  }

  async reloadScene(): Promise<void> {
    this.scene = await service.readScene(this.handle);
  }

  /** Runs a read. One that closing cut short is no failure, and never settles. */
  read<Result>(work: (handle: string) => Promise<Result>): Promise<Result> {
    return work(this.handle).catch((error: unknown) => {
      if (this.#isClosed) return new Promise<never>(() => undefined);
      throw error;
    });
  }

  close(): void {
    this.#isClosed = true;
    void service.closeReplay(this.handle);
  }

  async #indexWhole(choices: Choices): Promise<void> {
    while (!this.#isClosed) {
      const replay = await service.indexReplay(this.handle, this.path, choices);
      const isWhole = replay.indexedShare === 1;
      const wasWhole = this.replay?.indexedShare === 1;
      if (replay.frames > 0 && (!this.scene || (isWhole && !wasWhole))) await this.reloadScene();
      if (replay.frames > 0 || isWhole) this.replay = replay;
      if (isWhole) return;
    }
  }
}
