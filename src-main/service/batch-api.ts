import { join } from 'node:path';
import throttle from 'throttleit';
import { RetakeError } from '../demo/errors.ts';
import { mergeAll, type MergeReport, type MergeRequest } from '../edit/merge-all.ts';
import { splitAll, type SplitReport, type SplitRequest } from '../edit/split-all.ts';
import {
  exportDatasets,
  type DatasetReport,
  type DatasetRequest,
} from '../formats/export/export-datasets.ts';
import type { BatchContext, Progress } from '../library/batch.ts';
import {
  DEMOS_FOLDER,
  exportAll,
  type ExportReport,
  type ExportRequest,
} from '../library/export-all.ts';
import { withCommonRoot } from '../library/sources.ts';
import { repairAll } from '../library/repair-all.ts';
import type { BatchReport, WriteRequest } from '../library/staging.ts';
import { requireAbsolute } from './access.ts';
import type { ServiceContext } from './context.ts';

const PROGRESS_MS = 100;

export interface BatchApi {
  repair(paths: readonly string[], request: WriteRequest): Promise<BatchReport>;
  exportForTraining(paths: readonly string[], request: ExportRequest): Promise<ExportReport>;
  merge(paths: readonly string[], request: MergeRequest): Promise<MergeReport>;
  split(paths: readonly string[], request: SplitRequest): Promise<SplitReport>;
  exportDatasets(paths: readonly string[], request: DatasetRequest): Promise<DatasetReport>;
  /** Files that are finished stay; running again does the rest. */
  cancelBatch(): void;
}

export interface BatchEvents {
  batchProgressed(progress: Progress): void;
}

export function batchApi({ access, edits, runner }: ServiceContext, events: BatchEvents): BatchApi {
  let running: AbortController | undefined;
  const onProgress = throttle((progress: Progress) => {
    events.batchProgressed(progress);
  }, PROGRESS_MS);

  async function run<Report>(
    out: string,
    work: (context: BatchContext) => Promise<Report>,
  ): Promise<Report> {
    requireAbsolute(out);
    if (running)
      throw new RetakeError('busy', 'Another batch is running.', 'Wait for it, or cancel it.');
    running = new AbortController();
    try {
      await access.require(out);
      const editsOf: BatchContext['editsOf'] = ({ realPath }) => edits.read(realPath);
      return await work({ runner, signal: running.signal, onProgress, editsOf });
    } finally {
      running = undefined;
    }
  }

  return {
    repair: (paths, request) =>
      run(request.out, async (context) =>
        repairAll(withCommonRoot(await access.sources(paths, request.out)), request, context),
      ),
    exportForTraining: (paths, request) =>
      run(request.out, async (context) => {
        if (request.base !== undefined) await access.require(request.base);
        return exportAll(
          await access.sources(paths, join(request.out, DEMOS_FOLDER)),
          request,
          context,
        );
      }),
    merge: (paths, request) =>
      run(request.out, async (context) =>
        mergeAll(await access.sources(paths, request.out), request, context),
      ),
    split: (paths, request) =>
      run(request.out, async (context) =>
        splitAll(withCommonRoot(await access.sources(paths, request.out)), request, context),
      ),
    exportDatasets: (paths, request) =>
      run(request.out, async (context) =>
        exportDatasets(await access.sources(paths), request, context),
      ),
    cancelBatch: () => running?.abort(),
  };
}
