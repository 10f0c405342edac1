// Preflight on real files, as both the command line and the app ask for it.
import { basename, dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import pMap, { pMapSkip } from 'p-map';
import { explain, RetakeError } from '../demo/errors.ts';
import { groupBy } from '../demo/group-by.ts';
import type { BehaviorSpec } from '../demo/model.ts';
import type { Target } from '../doctor/target.ts';
import type { SavedEdits } from '../edit/saved-edits.ts';
import { transformSpec } from '../edit/transform.ts';
import { OutputFolder } from '../library/output-folder.ts';
import { realLocation } from '../library/paths.ts';
import type { FileReport } from '../library/report.ts';
import type { Runner } from '../library/runner.ts';
import type { Source } from '../library/sources.ts';
import {
  counterpartOf,
  matchSpecs,
  remapCommand,
  type SpecMatch,
} from '../training/match-specs.ts';
import type { ConfigFinding } from '../training/preflight/findings.ts';
import { fixConfig, preflight, type ConfigReport } from '../training/preflight/preflight.ts';
import type { Surroundings } from '../training/preflight/surroundings.ts';
import type { Access } from './access.ts';

/** The behaviours that a running game showed, or the path of a demo that stands for the game. */
export type Game = readonly BehaviorSpec[] | string;

export interface PreflightRequest extends Pick<
  Surroundings,
  'workingFolder' | 'demo' | 'overrides' | 'agents' | 'companions'
> {
  readonly game?: Game | undefined;
}

export interface FixReport {
  readonly path: string;
  readonly applied: readonly string[];
  /** What is still wrong, by the lines of the new file. */
  readonly findings: readonly ConfigFinding[];
}

export interface DemoMatch extends SpecMatch {
  /** Demos of one spec. */
  readonly paths: readonly string[];
  /** Whether that is their spec only after the edits saved in the app. */
  readonly isEdited: boolean;
  /** Writes copies that fit. */
  readonly command?: string | undefined;
}

export interface MatchReport {
  readonly matches: readonly DemoMatch[];
  readonly unreadable: readonly { readonly path: string; readonly error: string }[];
}

interface Means {
  readonly access: Access;
  readonly runner: Runner;
  readonly target?: Target | undefined;
  readonly edits?: SavedEdits;
}

/** Lasts for one request, in which it reads each demo once however often it is named. */
export class Preflight {
  readonly #reports = new Map<string, Promise<FileReport>>();

  constructor(private readonly means: Means) {}

  async check(config: string, request: PreflightRequest): Promise<ConfigReport> {
    return preflight(await this.means.access.require(config), await this.#surroundings(request));
  }

  /** Writes the config with every fix made to `out`, which may not be someone's own file. */
  async fix(config: string, request: PreflightRequest, out: string): Promise<FixReport> {
    for (const path of [config, out]) await this.means.access.require(path);
    const { text, applied, findings } = await fixConfig(config, await this.#surroundings(request));
    const folder = await OutputFolder.open(dirname(out), [await realLocation(config)]);
    await folder.commitText(basename(out), 'preflight', text).finally(() => folder.close());
    return { path: out, applied, findings };
  }

  async match(paths: readonly string[], game: Game): Promise<MatchReport> {
    const behaviors = await this.#behaviorsOf(game);
    const sources = await this.means.access.sources(paths);
    const demos = await Promise.all(sources.map((source) => this.#specOf(source)));
    const groups = groupBy(
      demos.filter((demo) => 'spec' in demo),
      ({ spec, isEdited }) => JSON.stringify([spec, isEdited]),
    );
    const matches = groups.map((group) => {
      const { spec, isEdited } = group[0]!;
      const match = matchSpecs(spec, counterpartOf(spec, behaviors));
      const members = group.map(({ path }) => path);
      const command = isEdited ? undefined : remapCommand(members, match);
      return { paths: members, ...match, isEdited, command };
    });
    return { matches, unreadable: demos.filter((demo) => 'error' in demo) };
  }

  async #surroundings({ game, ...request }: PreflightRequest): Promise<Surroundings> {
    const { access } = this.means;
    if (request.demo !== undefined) await access.require(request.demo);
    return {
      ...request,
      environment: game === undefined ? undefined : await this.#behaviorsOf(game),
      allows: (path) => access.allows(path),
      // A link in an allowed folder can still lead out of it.
      checkDemos: (paths) =>
        pMap(paths, async (path) =>
          (await access.allows(path)) ? this.#checkDemo(path) : pMapSkip,
        ),
    };
  }

  async #behaviorsOf(game: Game): Promise<readonly BehaviorSpec[]> {
    if (typeof game !== 'string') return game;
    const { summary, findings } = await this.#checkDemo(game);
    if (summary?.records) return [summary.spec];
    throw new RetakeError('no-game', `"${game}" cannot stand for the game:`, findings[0]?.message);
  }

  async #specOf({
    path,
    realPath,
    error,
  }: Source): Promise<
    { path: string; spec: BehaviorSpec; isEdited: boolean } | { path: string; error: string }
  > {
    if (error) return { path, error: explain(error).message };
    const { summary, findings } = await this.#checkDemo(path);
    if (!summary?.records) return { path, error: findings[0]!.message };
    try {
      const operations = (await this.means.edits?.read(realPath))?.operations ?? [];
      const spec = transformSpec(summary.spec, operations);
      return { path, spec, isEdited: !isDeepStrictEqual(spec, summary.spec) };
    } catch (failure) {
      return { path, error: explain(failure).message };
    }
  }

  async #checkDemo(path: string): Promise<FileReport> {
    const { access, runner, target } = this.means;
    await access.require(path);
    if (!this.#reports.has(path))
      this.#reports.set(path, runner.run('check', { path, options: { target } }));
    return this.#reports.get(path)!;
  }
}
