import type { SavedEdits } from '../edit/saved-edits.ts';
import type { Runner } from '../library/runner.ts';
import type { GameName } from '../sandbox/names.ts';
import type { Player } from '../unity/player.ts';
import type { Access } from './access.ts';
import type { SettingsStore } from './settings.ts';

/** What a host decides. */
export interface HostOptions {
  readonly home: string;
  /** Files and folders to show for this run only. */
  readonly paths: readonly string[];
  /** Whether files outside `paths` and `home` are off limits. */
  readonly isConfined: boolean;
  launchSandbox(game: GameName, port: number, agents: number): Promise<Player>;
}

/** What the parts of the service share. */
export interface ServiceContext {
  readonly host: HostOptions;
  readonly access: Access;
  readonly settings: SettingsStore;
  readonly edits: SavedEdits;
  readonly runner: Runner;
}
