import { createBirpc, type BirpcReturn, type ChannelOptions } from 'birpc';
import { explain } from '../demo/errors.ts';
import { SavedEdits } from '../edit/saved-edits.ts';
import { poolRunner } from '../library/runner.ts';
import { Access } from './access.ts';
import { batchApi } from './batch-api.ts';
import type { HostOptions } from './context.ts';
import { editApi } from './edit-api.ts';
import { importApi } from './import-api.ts';
import { INSTALLATION } from './installation.ts';
import { libraryApi } from './library-api.ts';
import { preflightApi } from './preflight-api.ts';
import { recordApi } from './record-api.ts';
import { replayApi } from './replay-api.ts';
import { settingsApi, SettingsStore } from './settings.ts';
import type { ServiceApi, ServiceEvents } from './types.ts';

export interface Service {
  /** Serves one window over a channel. Returns what to call when that window is gone. */
  attach(channel: ChannelOptions): () => void;
  /** Saves a recording in progress. */
  close(): Promise<void>;
}

/** The one API behind both the desktop app and the browser. */
export async function startService(host: HostOptions): Promise<Service> {
  const context = {
    host,
    access: await Access.to(
      host.isConfined ? [host.home, INSTALLATION.samples, ...host.paths] : undefined,
    ),
    settings: await SettingsStore.load(host.home),
    edits: new SavedEdits(host.home),
    runner: await poolRunner(INSTALLATION.bundle('worker')),
  };
  const windows = new Set<BirpcReturn<ServiceEvents, ServiceApi>>();
  const broadcast =
    <Name extends keyof ServiceEvents>(name: Name) =>
    (...args: Parameters<ServiceEvents[Name]>): void => {
      for (const window of windows) void window.$callEvent(name, ...(args as never));
    };
  const events: ServiceEvents = {
    libraryChanged: broadcast('libraryChanged'),
    batchProgressed: broadcast('batchProgressed'),
    recordingChanged: broadcast('recordingChanged'),
    liveFrame: broadcast('liveFrame'),
  };

  const library = libraryApi(context, events);
  const api: ServiceApi = inPlainWords({
    ...settingsApi(context),
    ...library,
    ...replayApi(context),
    ...editApi(context),
    ...batchApi(context, events),
    ...importApi(context, library),
    ...preflightApi(context),
    ...recordApi(context, library, events),
  });

  return {
    attach(channel) {
      const window = createBirpc<ServiceEvents, ServiceApi>(api, channel);
      windows.add(window);
      return () => {
        windows.delete(window);
        window.$close();
        if (windows.size > 0) return;
        // Nobody is at the controls, so nothing more should be recorded as their play.
        api.sendInput();
        api.setPaused(true);
        api.cancelProbe();
      };
    },
    async close() {
      api.cancelBatch();
      api.cancelProbe();
      await api.finishRecording().finally(() => context.runner.close());
    },
  };
}

/** Makes every failure cross to the renderer as a message that it can show. */
function inPlainWords<Api extends object>(api: Api): Api {
  const entries = Object.entries(api as Record<string, (...args: unknown[]) => unknown>).map(
    ([name, method]) => [
      name,
      async (...args: unknown[]) => {
        try {
          return await method(...args);
        } catch (error) {
          throw new Error(explain(error).message, { cause: error });
        }
      },
    ],
  );
  return Object.fromEntries(entries) as Api;
}
