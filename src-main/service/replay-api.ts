import { stat } from 'node:fs/promises';
import type { Episode } from '../demo/episodes.ts';
import { RetakeError } from '../demo/errors.ts';
import type { BehaviorSpec, Chunk } from '../demo/model.ts';
import type { Range } from '../demo/ranges.ts';
import type { Choices } from '../doctor/codes.ts';
import { eachSource } from '../library/batch.ts';
import { valueOf } from '../library/jobs.ts';
import type { FileReport } from '../library/report.ts';
import { inlineRunner } from '../library/runner.ts';
import type { Comparison } from '../policy/compare.ts';
import type { Series, Trace } from '../replay/envelope.ts';
import type { RepairPreview } from '../replay/index-demo.ts';
import { IndexedDemo } from '../replay/indexed-demo.ts';
import { combine, type BehaviorOverview } from '../replay/overview.ts';
import type { Page } from '../replay/pages.ts';
import { SavedBindings } from '../replay/saved-bindings.ts';
import type { SceneBinding } from '../replay/scene-binding.ts';
import { sceneFor, type Scene } from '../replay/scene.ts';
import type { ServiceContext } from './context.ts';
import { modelSource } from './models.ts';

/** A window that is killed closes nothing, so the oldest make room. */
const OPEN_REPLAYS = 8;
/** A file is shown from its first bytes, and then from this many times more until it is whole. */
const PREFIX = { firstBytes: 2 ** 20, growth: 8 };

export interface Replay extends FileReport {
  readonly episodes: readonly Episode[];
  readonly frames: number;
  readonly repair: RepairPreview;
  /** Below 1, only the start of the file is indexed, and there are no findings yet. */
  readonly indexedShare: number;
}

export interface Overview {
  readonly behaviors: readonly BehaviorOverview[];
  /** Why some files are left out. */
  readonly failures: readonly string[];
}

export interface ReplayApi {
  /**
   * Indexes more of a file at each call, under a `handle` of the caller's choice, until it is whole.
   * A file that cannot be read has no summary, and a finding that says why.
   */
  indexReplay(handle: string, path: string, choices: Choices): Promise<Replay>;
  /** Also stops its indexing. */
  closeReplay(handle: string): void;
  /** A few frames, with `frame` among them. */
  readPage(handle: string, frame: number, withImages: boolean): Page;
  readTrace(handle: string, series: readonly Series[], range: Range): Promise<Trace>;
  readScene(handle: string): Promise<Scene>;
  /** For frames that are in no file, such as those of a running game. */
  findScene(spec: BehaviorSpec, sample: readonly Chunk[]): Promise<Scene>;
  /** Without a binding, forgets the behaviour's saved one. */
  saveSceneBinding(spec: BehaviorSpec, binding?: SceneBinding): Promise<void>;
  addModel(fileName: string, bytes: Uint8Array): Promise<string>;
  readModel(name: string): Promise<Uint8Array>;
  readOverview(paths: readonly string[]): Promise<Overview>;
  /** What a trained model would most likely have done at each step of a demo. */
  compareWithModel(path: string, modelPath: string): Promise<Comparison>;
}

interface OpenReplay {
  readonly closing: AbortController;
  /** How much of the file the next index covers. */
  bytes: number;
  demo?: IndexedDemo;
}

export function replayApi({ host, access, settings, runner }: ServiceContext): ReplayApi {
  const bindings = new SavedBindings(host.home);
  const open = new Map<string, OpenReplay>();

  function closeReplay(handle: string): void {
    open.get(handle)?.closing.abort();
    open.delete(handle);
  }

  function demoOf(handle: string): IndexedDemo {
    const demo = open.get(handle)?.demo;
    if (demo) return demo;
    throw new RetakeError('file-changed', 'This replay is no longer open.', 'Open the file again.');
  }

  return {
    async indexReplay(handle, path, choices) {
      const replay = open.get(handle) ?? {
        closing: new AbortController(),
        bytes: PREFIX.firstBytes,
      };
      open.set(handle, replay);
      [...open.keys()].slice(0, -OPEN_REPLAYS).forEach(closeReplay);
      await access.require(path);
      // The job says why a file cannot be read.
      const { size } = await stat(path).catch(() => ({ size: 0 }));
      const { bytes } = replay;
      const prefixBytes = size > 4 * bytes ? bytes : undefined;
      replay.bytes = prefixBytes ? bytes * PREFIX.growth : Infinity;

      // The first picture does not wait for a thread, all of which the library may be using.
      const { index, ...report } = await (bytes === PREFIX.firstBytes ? inlineRunner : runner).run(
        'index',
        { path, options: { target: settings.value.target, choices }, prefixBytes },
        replay.closing.signal,
      );
      replay.demo = index && new IndexedDemo(path, size, index);
      const { episodes = [], frames = 0, repair = { dropped: [] } } = index ?? {};
      const whole = { ...report, episodes, frames, repair, indexedShare: 1 };
      if (!prefixBytes) return whole;
      return { ...whole, findings: [], repair: { dropped: [] }, indexedShare: prefixBytes / size };
    },

    closeReplay,
    readPage: (handle, frame, withImages) => demoOf(handle).page(frame, withImages),
    readTrace: (handle, series, range) => demoOf(handle).trace(series, range),
    readScene(handle) {
      const demo = demoOf(handle);
      return sceneFor(demo.index.plan.spec, demo.sample(), bindings);
    },
    findScene: (spec, sample) => sceneFor(spec, sample, bindings),
    saveSceneBinding: (spec, binding) =>
      binding ? bindings.save(spec, binding) : bindings.forget(spec),
    addModel: (fileName, bytes) => bindings.addModel(fileName, bytes),
    readModel: (name) => bindings.readModel(name),

    async compareWithModel(path, modelPath) {
      await Promise.all([access.require(path), access.require(modelPath)]);
      return valueOf(await runner.run('compare', { path, model: modelSource(modelPath, true) }));
    },

    async readOverview(paths) {
      const sources = await access.sources(paths);
      const results = await eachSource(sources, { runner }, ({ path }) =>
        runner.run('profile', { path, share: 1 / sources.length }),
      );
      const profiles = results.flatMap((result) => ('value' in result ? result.value : []));
      return {
        behaviors: combine(profiles.filter(({ episodes }) => episodes.length > 0)),
        failures: results.flatMap((result) => ('error' in result ? result.error : [])),
      };
    },
  };
}
