import { existsSync } from 'node:fs';
import { appendFile, mkdir, mkdtemp, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import throttle from 'throttleit';
import { explainAt, RetakeError } from '../demo/errors.ts';
import { withoutTeam } from '../demo/spec.ts';
import type { Finding } from '../doctor/finding.ts';
import { eachSource } from '../library/batch.ts';
import { checkOne, withSpecMismatches } from '../library/check-all.ts';
import { isWithin } from '../library/paths.ts';
import type { FileReport } from '../library/report.ts';
import type { Source } from '../library/sources.ts';
import type { ServiceContext } from './context.ts';
import { INSTALLATION } from './installation.ts';

const REFRESH_MS = 250;

/** `repairable`: a repair mends all that matters. `attention`: something is for the owner to judge. */
export type Health = 'checking' | 'healthy' | 'repairable' | 'attention' | 'unusable';

export interface LibraryRow {
  readonly path: string;
  readonly name: string;
  readonly folder: string;
  readonly health: Health;
  /** The titles of its errors and warnings, worst first. */
  readonly problems: readonly string[];
  readonly behavior?: string;
  readonly steps?: number;
  readonly episodes?: number;
  readonly meanReturn?: number;
}

export interface LibraryApi {
  listLibrary(): LibraryRow[];
  /** Looks for new, changed and vanished files. Their checks go on after it returns. */
  refreshLibrary(): Promise<void>;
  /** Returns the demos that were found. */
  addToLibrary(paths: readonly string[]): Promise<string[]>;
  removeFromLibrary(paths: readonly string[]): Promise<void>;
  /** A browser has no paths, so it sends copies. Returns the folder for them. */
  beginUpload(): Promise<string>;
  /** Returns the copy's path. */
  appendUpload(folder: string, relativePath: string, bytes: Uint8Array): Promise<string>;
}

export interface LibraryEvents {
  libraryChanged(): void;
}

interface Item {
  readonly source: Source;
  /** Changes when the file must be checked again. */
  readonly version: string;
  report?: FileReport;
}

export function recordingsFolder(home: string): string {
  return join(home, 'recordings');
}

export function libraryApi(context: ServiceContext, events: LibraryEvents): LibraryApi {
  const { host, access, settings, runner } = context;
  const uploads = new Set<string>();
  const announce = throttle(() => {
    events.libraryChanged();
  }, REFRESH_MS);
  let items = new Map<string, Item>();
  let latestRefresh = 0;

  async function roots(): Promise<string[]> {
    const own = [
      recordingsFolder(host.home),
      ...(host.paths.length === 0 ? [INSTALLATION.samples] : []),
    ];
    const opened = [];
    for (const path of settings.value.libraryPaths)
      if (await access.allows(path)) opened.push(path);
    return [...host.paths, ...[...own, ...opened].filter((path) => existsSync(path))];
  }

  async function refreshLibrary(): Promise<void> {
    const refresh = ++latestRefresh;
    const { target, hiddenPaths } = settings.value;
    const hidden = new Set(hiddenPaths.filter((path) => !host.paths.includes(path)));
    const sources = (await access.sources(await roots())).filter(
      (source) => !hidden.has(source.path) && !isEmptyFolder(source),
    );
    const versions = await Promise.all(
      sources.map(({ path }) => stat(path).catch(() => undefined)),
    );
    if (refresh !== latestRefresh) return;
    items = new Map(
      sources.map((source, index) => {
        const version = [versions[index]?.size, versions[index]?.ctimeMs, target].join();
        const known = items.get(source.path);
        return [source.path, known?.version === version ? known : { source, version }];
      }),
    );
    announce();
    void eachSource(sources, { runner }, async (source) => {
      const item = items.get(source.path);
      if (refresh !== latestRefresh || !item || item.report) return;
      item.report = await checkOne(source, { target }, { runner });
      announce();
    }).catch(() => undefined); // The pool is closed only when the service is.
  }

  return {
    listLibrary() {
      const checked = withSpecMismatches([...items.values()].flatMap(({ report }) => report ?? []));
      const reports = new Map(checked.map((report) => [report.path, report]));
      return [...items.keys()].map((path) => toRow(path, reports.get(path)));
    },

    refreshLibrary,

    async addToLibrary(given) {
      const paths = given.map((path) => resolve(path));
      const sources = await access.sources(paths);
      const [first] = sources;
      if (first?.error && sources.every(({ error }) => error))
        throw explainAt(first.path, first.error);
      const found = new Set(sources.filter(({ error }) => !error).map(({ path }) => path));
      const { libraryPaths, hiddenPaths } = settings.value;
      await settings.update({
        libraryPaths: [...new Set([...libraryPaths, ...paths])],
        hiddenPaths: hiddenPaths.filter((path) => !found.has(path)),
      });
      await refreshLibrary();
      return [...found];
    },

    async removeFromLibrary(paths) {
      await settings.update({
        hiddenPaths: [...new Set([...settings.value.hiddenPaths, ...paths])],
      });
      await refreshLibrary();
    },

    async beginUpload() {
      await mkdir(join(host.home, 'uploads'), { recursive: true });
      const folder = await mkdtemp(
        join(host.home, 'uploads', `${new Date().toISOString().slice(0, 10)}-`),
      );
      uploads.add(folder);
      return folder;
    },

    async appendUpload(folder, relativePath, bytes) {
      const path = join(folder, relativePath);
      if (!uploads.has(folder) || !isWithin(folder, path)) {
        throw new RetakeError(
          'outside-folders',
          `"${relativePath}" is no name for an upload.`,
          'Rename the file.',
        );
      }
      await mkdir(dirname(path), { recursive: true });
      await appendFile(path, bytes);
      return path;
    },
  };
}

function isEmptyFolder({ error }: Source): boolean {
  return error instanceof RetakeError && error.code === 'no-demos';
}

function toRow(path: string, report: FileReport | undefined): LibraryRow {
  const problems = report?.findings.filter(({ severity }) => severity !== 'note') ?? [];
  const summary = report?.summary;
  return {
    path,
    name: basename(path),
    folder: dirname(path),
    health: report ? healthOf(report, problems) : 'checking',
    problems: problems.map(({ title }) => title),
    ...(summary && {
      behavior: withoutTeam(summary.spec.name),
      steps: summary.steps,
      episodes: summary.episodes,
      meanReturn: summary.meanReturn,
    }),
  };
}

function healthOf({ summary }: FileReport, problems: readonly Finding[]): Health {
  if (!summary?.steps || summary.spec.sensors.length === 0) return 'unusable';
  if (problems.length === 0) return 'healthy';
  return problems.every(({ fixable }) => fixable) ? 'repairable' : 'attention';
}
