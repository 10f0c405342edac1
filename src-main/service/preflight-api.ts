import type { BehaviorSpec } from '../demo/model.ts';
import { readConfigFile } from '../training/config-file.ts';
import type { ConfigReport } from '../training/preflight/preflight.ts';
import { probeGame } from '../unity/probe.ts';
import { requireAbsolute } from './access.ts';
import type { ServiceContext } from './context.ts';
import { Preflight } from './preflight.ts';
import type { FixReport, Game, MatchReport, PreflightRequest } from './preflight.ts';

export interface CheckedConfig extends ConfigReport {
  /** The text of the config, to show its findings in. */
  readonly lines: readonly string[];
}

export interface PreflightApi {
  checkConfig(config: string, request: PreflightRequest): Promise<CheckedConfig>;
  saveFixedConfig(config: string, request: PreflightRequest, out: string): Promise<FixReport>;
  /** Takes each demo as it is after its saved edits. */
  matchDemos(path: string, game: Game): Promise<MatchReport>;
  /** Waits for a game to dial `port`. Resolves to nothing if the wait is called off. */
  probeGame(port: number): Promise<BehaviorSpec[] | undefined>;
  cancelProbe(): void;
}

export function preflightApi({ access, runner, settings, edits }: ServiceContext): PreflightApi {
  let probe: AbortController | undefined;

  function preflightOn(...paths: readonly (Game | undefined)[]): Preflight {
    for (const path of paths) if (typeof path === 'string') requireAbsolute(path);
    return new Preflight({ access, runner, edits, target: settings.value.target });
  }
  const pathsIn = ({ demo, game, workingFolder }: PreflightRequest): (Game | undefined)[] => [
    demo,
    game,
    workingFolder,
  ];

  return {
    async checkConfig(config, request) {
      const report = await preflightOn(config, ...pathsIn(request)).check(config, request);
      const file = await readConfigFile(config).catch(() => undefined);
      return { ...report, lines: file?.text.split('\n') ?? [] };
    },

    saveFixedConfig: (config, request, out) =>
      preflightOn(config, out, ...pathsIn(request)).fix(config, request, out),

    matchDemos: (path, game) => preflightOn(path, game).match([path], game),

    async probeGame(port) {
      probe?.abort();
      const { signal } = (probe = new AbortController());
      return probeGame({ port, signal }).catch((error: unknown) => {
        if (!signal.aborted) throw error;
        return undefined;
      });
    },

    cancelProbe: () => probe?.abort(),
  };
}
