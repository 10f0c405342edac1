import { app, type MenuItemConstructorOptions } from 'electron';
import type { DesktopState } from './desktop-state.ts';

const MAX_RECENT = 10;

/** Both the system's list and the File menu's, since Linux has no list of its own. */
export class RecentFiles {
  readonly #state: DesktopState;
  readonly #onChange: () => void;

  constructor(state: DesktopState, onChange: () => void) {
    this.#state = state;
    this.#onChange = onChange;
  }

  add(paths: readonly string[]): void {
    const newest = paths.slice(0, MAX_RECENT);
    for (const path of newest) app.addRecentDocument(path);
    this.#set([...new Set([...newest, ...this.#state.value.recentPaths])].slice(0, MAX_RECENT));
  }

  menuItems(open: (path: string) => void): MenuItemConstructorOptions[] {
    const { recentPaths } = this.#state.value;
    const clear = (): void => {
      app.clearRecentDocuments();
      this.#set([]);
    };
    return [
      // In a label, a single ampersand marks the access key.
      ...recentPaths.map((path) => ({
        label: path.replaceAll('&', '&&'),
        click: () => open(path),
      })),
      { type: 'separator' },
      { label: 'Clear', enabled: recentPaths.length > 0, click: clear },
    ];
  }

  #set(recentPaths: string[]): void {
    this.#state.update({ recentPaths });
    this.#onChange();
  }
}
