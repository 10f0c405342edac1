import { realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** Whether `path` is `folder` or lies under it. Links must be resolved already. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The path with its links resolved, as far as it exists. */
export async function realLocation(path: string): Promise<string> {
  const absolute = resolve(path);
  try {
    return await realpath(absolute);
  } catch {
    const parent = dirname(absolute);
    return parent === absolute ? absolute : join(await realLocation(parent), basename(absolute));
  }
}

/** Text from a file as one harmless part of a path, on any system. */
export function safeName(text: string): string {
  const name = text.replace(/[^\p{L}\p{N}_-]+/gu, '_').slice(0, 64) || 'unnamed';
  return /^(con|prn|aux|nul|com\d|lpt\d)$/i.test(name) ? `_${name}` : name;
}

/** Hands out names that differ even on a disk that ignores case. */
export class NamePool {
  readonly #taken = new Set<string>();
  readonly #nextNumbers = new Map<string, number>();

  /** Returns false if the name was taken. */
  reserve(name: string): boolean {
    const key = name.normalize().toLowerCase();
    return this.#taken.size < this.#taken.add(key).size;
  }

  /** `stem` plus `ending`, with a number between them if need be. */
  claim(stem: string, ending = ''): string {
    let name = stem + ending;
    let number = this.#nextNumbers.get(stem) ?? 2;
    while (!this.reserve(name)) name = `${stem}-${number++}${ending}`;
    this.#nextNumbers.set(stem, number);
    return name;
  }
}
