import type { Episode } from '../demo/episodes.ts';
import { RetakeError } from '../demo/errors.ts';
import { withFileSource } from '../demo/file.ts';
import { FrameReader } from '../demo/frame-reader.ts';
import type { Chunk } from '../demo/model.ts';
import type { IndexedReport } from '../library/jobs.ts';
import type { FileReport } from '../library/report.ts';
import type { ServiceContext } from './context.ts';

/** One for each window that might be open. */
const OPEN_REPLAYS = 8;

export interface Replay extends FileReport {
  readonly episodes: readonly Episode[];
  /** The first frame of each chunk. */
  readonly chunkStarts: readonly number[];
}

export interface ReplayApi {
  /** A file that cannot be read has no summary, and a finding that says why. */
  openReplay(path: string): Promise<Replay>;
  readChunk(path: string, index: number): Chunk;
}

export function replayApi({ access, settings, runner }: ServiceContext): ReplayApi {
  const open = new Map<string, IndexedReport['index']>();
  return {
    async openReplay(path) {
      const job = { path: await access.require(path), options: { target: settings.value.target } };
      const { index, ...report } = await runner.run('index', job);
      open.delete(path);
      open.set(path, index);
      for (const oldest of [...open.keys()].slice(0, -OPEN_REPLAYS)) open.delete(oldest);
      const chunkStarts = index?.bookmarks.map(({ frame }) => frame) ?? [];
      return { ...report, episodes: index?.episodes ?? [], chunkStarts };
    },

    readChunk(path, chunkIndex) {
      const index = open.get(path);
      const bookmark = index?.bookmarks[chunkIndex];
      const chunk =
        bookmark &&
        withFileSource(path, (source) => new FrameReader(source, index.plan, bookmark).nextChunk());
      if (!chunk)
        throw new RetakeError('file-changed', `"${path}" is no longer open.`, 'Open it again.');
      return chunk;
    },
  };
}
