import type { Choices, ServiceApi, Settings, Startup, WriteRequest } from '#service';
import { MediaQuery } from 'svelte/reactivity';
import { service } from './connection.ts';

export type Route =
  | { readonly screen: 'library' | 'import' | 'preflight' }
  | { readonly screen: 'replay'; readonly path: string; readonly frame?: number }
  | { readonly screen: 'repair' | 'export' | 'overview'; readonly paths: readonly string[] }
  | { readonly screen: 'record'; readonly continues?: string };

const systemIsDark = new MediaQuery('prefers-color-scheme: dark');

/** What every screen shares. */
class App {
  route = $state.raw<Route>({ screen: 'library' });
  startup = $state.raw<Startup>();
  settings = $state.raw<Settings>();
  /** Shown until it is dismissed. */
  problem = $state<string>();
  /** The trained model last chosen, for recording or for comparing. */
  modelPath = $state('');
  isCompact = $state(false);
  /** The owner's answers to findings, by file, for the next repair or export. */
  choices = $state<Record<string, Choices>>({});

  get isDark(): boolean {
    const theme = this.settings?.theme ?? 'system';
    return theme === 'system' ? systemIsDark.current : theme === 'dark';
  }

  /** What the person has decided for any file that is written. */
  get settled(): Pick<WriteRequest, 'target' | 'choicesByPath'> {
    return { target: this.settings?.target, choicesByPath: $state.snapshot(this.choices) };
  }

  /** A path in Retake's own folder. */
  inHome(...parts: string[]): string {
    return [this.startup?.home, ...parts].join(this.startup?.pathSeparator);
  }

  async updateSettings(change: Parameters<ServiceApi['updateSettings']>[0]): Promise<void> {
    this.settings = await service.updateSettings(change);
  }

  /** Runs something that the person asked for, and shows why if it fails. */
  attempt(work: Promise<unknown>): void {
    work.catch((error: unknown) => (this.problem = messageOf(error)));
  }
}

export const app = new App();

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
