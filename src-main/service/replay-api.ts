import type { Episode } from '../demo/episodes.ts';
import { RetakeError } from '../demo/errors.ts';
import { withFileSource } from '../demo/file.ts';
import { FrameReader } from '../demo/frame-reader.ts';
import type { BehaviorSpec, Chunk } from '../demo/model.ts';
import type { IndexedReport } from '../library/jobs.ts';
import type { FileReport } from '../library/report.ts';
import { guessBinding } from '../replay/guess-binding.ts';
import { pageRows, sliceChunk } from '../replay/pages.ts';
import type { SceneBinding } from '../replay/scene-binding.ts';
import { shippedBinding } from '../replay/shipped-bindings.ts';
import type { ServiceContext } from './context.ts';

/** One for each window that might be open. */
const OPEN_REPLAYS = 8;

export interface Replay extends FileReport {
  readonly episodes: readonly Episode[];
  readonly frames: number;
}

export interface ReplayApi {
  /** A file that cannot be read has no summary, and a finding that says why. */
  openReplay(path: string): Promise<Replay>;
  /** A few frames of an open replay, with `frame` among them. */
  readPage(path: string, frame: number): Chunk;
  findSceneBinding(spec: BehaviorSpec): SceneBinding;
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
      const last = index?.episodes.at(-1);
      return {
        ...report,
        episodes: index?.episodes ?? [],
        frames: last ? last.start + last.steps + 1 : 0,
      };
    },

    readPage(path, frame) {
      const index = open.get(path);
      const bookmark = index?.bookmarks.findLast((mark) => mark.frame <= frame);
      const chunk =
        index &&
        bookmark &&
        withFileSource(path, (source) => new FrameReader(source, index.plan, bookmark).nextChunk());
      if (!chunk)
        throw new RetakeError('file-changed', `"${path}" is no longer open.`, 'Open it again.');
      return sliceChunk(chunk, ...pageRows(chunk, frame));
    },

    findSceneBinding: (spec) => shippedBinding(spec) ?? guessBinding(spec),
  };
}
