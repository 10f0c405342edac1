import { isAbsolute } from 'node:path';
import { RetakeError } from '../demo/errors.ts';
import { isWithin, realLocation } from '../library/paths.ts';
import { findInputs } from '../library/provenance.ts';
import type { Source } from '../library/sources.ts';

/** The one gate between a path from the renderer and the disk. */
export class Access {
  readonly #roots: readonly string[] | undefined;

  private constructor(roots: readonly string[] | undefined) {
    this.#roots = roots;
  }

  /** Without `roots`, every path is allowed. */
  static async to(roots?: readonly string[]): Promise<Access> {
    return new Access(roots && (await Promise.all(roots.map(realLocation))));
  }

  async allows(path: string): Promise<boolean> {
    return !this.#roots || this.#contains(await realLocation(path));
  }

  async require(path: string): Promise<string> {
    if (await this.allows(path)) return path;
    throw new RetakeError(
      'outside-folders',
      `"${path}" is outside the folders that this server was given.`,
      'Choose a place inside them, or name that folder after "retake serve" or "npm start --".',
    );
  }

  /** The demos under `paths`, less any that a link leads out to. */
  async sources(paths: readonly string[], output?: string): Promise<Source[]> {
    for (const path of paths) await this.require(path);
    const sources = await findInputs(paths, output);
    const allowed = await Promise.all(
      sources.map(async ({ path, realPath, error }) =>
        error ? this.allows(path) : this.#contains(realPath),
      ),
    );
    return sources.filter((_, index) => allowed[index]);
  }

  #contains(realPath: string): boolean {
    return this.#roots?.some((root) => isWithin(root, realPath)) ?? true;
  }
}

/** A window has no working folder for a typed path to start from. */
export function requireAbsolute(path: string): string {
  if (isAbsolute(path)) return path;
  throw new RetakeError(
    'relative-path',
    `"${path}" is not a whole path.`,
    'Give it from the top of the disk.',
  );
}
