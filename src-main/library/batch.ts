import { setMaxListeners } from 'node:events';
import pMap, { pMapSkip } from 'p-map';
import type { EditList } from '../edit/edit-list.ts';
import type { Runner } from './runner.ts';
import type { Source } from './sources.ts';

export interface Progress {
  readonly done: number;
  readonly total: number;
  /** The file just finished. */
  readonly path: string;
}

export interface BatchContext {
  readonly runner: Runner;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** The edits to apply to a source that is written. */
  readonly editsOf?: (source: Source) => EditList | Promise<EditList | undefined>;
}

/** Works through the sources. After a cancel, those not finished give no result. */
export function eachSource<Result>(
  sources: readonly Source[],
  { runner, signal, onProgress }: BatchContext,
  work: (source: Source) => Promise<Result>,
): Promise<Result[]> {
  if (signal) setMaxListeners(runner.width + 1, signal);
  let done = 0;
  const attempt = async (source: Source): Promise<Result | typeof pMapSkip> => {
    try {
      signal?.throwIfAborted();
      const result = await work(source);
      onProgress?.({ done: ++done, total: sources.length, path: source.path });
      return result;
    } catch (error) {
      if (signal?.aborted) return pMapSkip;
      throw error;
    }
  };
  return pMap(sources, attempt, { concurrency: runner.width });
}
