// Tells Retake's earlier outputs among the sources of a run, so that no episode is taken twice.
import { dirname, relative, resolve, sep } from 'node:path';
import { Ledger } from './ledger.ts';
import { isWithin, realLocation } from './paths.ts';
import { findSources, type Source } from './sources.ts';

class Provenance {
  readonly #ledgers = new Map<string, Ledger | undefined>();

  /** The real paths that a file was made from, if an output folder above it lists it. */
  async originsOf(realPath: string, folder = dirname(realPath)): Promise<string[] | undefined> {
    if (!this.#ledgers.has(folder))
      this.#ledgers.set(folder, await Ledger.load(folder).catch(() => undefined));
    const entry = this.#ledgers
      .get(folder)
      ?.newest(relative(folder, realPath).replaceAll(sep, '/'));
    if (entry)
      return (entry.parts ?? [entry.source ?? []].flat()).map((path) => resolve(folder, path));
    return folder === dirname(folder) ? undefined : this.originsOf(realPath, dirname(folder));
  }
}

/** The sources under `paths`, less what earlier runs wrote to an output among them. */
export async function findInputs(paths: readonly string[], output?: string): Promise<Source[]> {
  const sources = await findSources(paths);
  if (output === undefined) return sources;
  const out = await realLocation(output);
  const named = await Promise.all(paths.map(realLocation));
  if (named.some((path) => isWithin(out, path))) return sources;
  const provenance = new Provenance();
  const inputs = [];
  for (const source of sources) {
    const isOutput =
      isWithin(out, source.realPath) && (await provenance.originsOf(source.realPath));
    if (!isOutput) inputs.push(source);
  }
  // With nothing else there, the outputs are what was meant.
  return inputs.length > 0 ? inputs : sources;
}

/** Those found in a folder that were made from others of the sources, each with one of these. */
export async function copiesAmong(sources: readonly Source[]): Promise<Map<Source, Source>> {
  const readable = new Map(
    sources.flatMap((source) => (source.error ? [] : [[source.realPath, source]])),
  );
  const provenance = new Provenance();
  const copies = new Map<Source, Source>();
  for (const source of sources.filter(({ isGiven }) => !isGiven)) {
    const origins = ((await provenance.originsOf(source.realPath)) ?? []).map((path) =>
      readable.get(path),
    );
    if (origins[0] && origins.every(Boolean)) copies.set(source, origins[0]);
  }
  return copies;
}
