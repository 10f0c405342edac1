export type DesktopCommand =
  | { readonly type: 'open'; readonly paths: readonly string[] }
  | { readonly type: 'go'; readonly screen: 'library' | 'record' };

/** What only a desktop window can do. The browser host has none of it. */
export interface DesktopBridge {
  /** Shows a system dialog. The result is empty if it was dismissed. */
  choose(what: 'demos' | 'folder' | 'file'): Promise<string[]>;
  /** The path of a dropped `File`. */
  pathOf(file: object): string;
  addRecent(paths: readonly string[]): void;
  reveal(path: string): void;
  /** Shrinks the window and keeps it above the game's, or undoes that. */
  setCompact(isCompact: boolean): void;
  onCommand(listener: (command: DesktopCommand) => void): void;
  /** Asks for a port to the service, which arrives as a window message. */
  connect(): void;
}
