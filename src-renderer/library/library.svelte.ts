import type { LibraryRow } from '#service';
import { app } from '../app/app.svelte.ts';
import { onEvent, service } from '../app/connection.ts';

/** The service owns the list; this is its latest copy, and how it is being looked at. */
class Library {
  rows = $state.raw<readonly LibraryRow[]>([]);
  filter = $state('');

  constructor() {
    onEvent('libraryChanged', () => app.attempt(this.#fetch()));
  }

  async refresh(): Promise<void> {
    await service.refreshLibrary();
    await this.#fetch();
  }

  async #fetch(): Promise<void> {
    this.rows = await service.listLibrary();
  }
}

export const library = new Library();
