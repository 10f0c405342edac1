import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join, posix, resolve, sep } from 'node:path';
import { RetakeError } from '../demo/errors.ts';

/** Tool folders, and the `._` companions that macOS leaves on foreign disks. */
const SKIPPED = /^(\.git|\.retake|node_modules|\._.*)$/;

export interface Source {
  /** As the user would write it. */
  readonly path: string;
  readonly realPath: string;
  /** Below the folder that was given, with forward slashes. */
  readonly relativePath: string;
  /** Whether it was named itself, and not found in a folder. */
  readonly isGiven?: boolean;
  /** Why it cannot be read, if that is known already. */
  readonly error?: unknown;
}

/**
 * The files that `paths` name, each once, and the `.demo` files under the folders, in a stable
 * order. What cannot be reached is listed with its error.
 */
export async function findSources(paths: readonly string[]): Promise<Source[]> {
  const seen = new Set<string>();
  const sources: Source[] = [];

  /** Returns whether it met a demo or a failure, seen before or not. */
  async function visit(path: string, relativePath: string): Promise<boolean> {
    const isGiven = relativePath === '';
    const isWanted = isGiven || /\.demo$/i.test(path);
    const entry = { path, relativePath: relativePath || basename(path), isGiven };
    let isFolder = false;
    try {
      const realPath = await realpath(path);
      isFolder = (await stat(realPath)).isDirectory();
      if (!isFolder && !isWanted) return false;
      if (seen.has(realPath)) return isGiven || !isFolder;
      seen.add(realPath);
      if (isFolder) return await visitFolder(path, relativePath);
      sources.push({ ...entry, realPath });
    } catch (error) {
      if (!isWanted && !isFolder) return false;
      sources.push({ ...entry, realPath: path, error });
    }
    return true;
  }

  async function visitFolder(path: string, relativePath: string): Promise<boolean> {
    const entries = (await readdir(path, { withFileTypes: true }))
      .filter(
        (entry) => !SKIPPED.test(entry.name) && (!entry.isFile() || /\.demo$/i.test(entry.name)),
      )
      // Real entries go first, so that a file is listed under its own name and not a link's.
      .sort(
        (a, b) =>
          Number(a.isSymbolicLink()) - Number(b.isSymbolicLink()) || (a.name < b.name ? -1 : 1),
      );
    let hasDemos = false;
    for (const { name } of entries) {
      if (await visit(join(path, name), posix.join(relativePath, name))) hasDemos = true;
    }
    if (hasDemos || relativePath !== '') return hasDemos;
    throw new RetakeError(
      'no-demos',
      'This folder and those below it hold no .demo files.',
      'Unity saves them in Assets/Demonstrations.',
    );
  }

  for (const path of paths) await visit(path, '');
  return sources;
}

/** Gives single files the paths that they would have if their common folder had been named. */
export function withCommonRoot(sources: readonly Source[]): Source[] {
  const routes = sources.map(({ path }) => resolve(path).split(sep));
  const [first = []] = routes;
  const depth = first.findIndex((part, index) =>
    routes.some((route) => route[index] !== part || index === route.length - 1),
  );
  // Files on different drives have no folder in common.
  return sources.map((source, index) => ({
    ...source,
    relativePath: routes[index]!.slice(Math.max(1, depth)).join('/'),
  }));
}
