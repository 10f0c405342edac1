import type { BatchReport, DatasetFormat, Method, Progress, Target, WriteRequest } from '#service';
import { app } from '../app/app.svelte.ts';
import { onEvent, service } from '../app/connection.ts';
import { Task } from '../app/task.svelte.ts';

export type BatchKind = 'repair' | 'export';
export type ExportFormat = 'mlagents' | DatasetFormat;

/** One screen's repair or export, which can be run again as findings are settled. */
export class BatchRun {
  progress = $state.raw<Pick<Progress, 'done' | 'total'>>();
  /** It stays on show while the next run is under way. */
  report = $state.raw<BatchReport>();

  wasDryRun = $state(false);
  format = $state<ExportFormat>('mlagents');
  /** Chooses the layout of a dataset's pictures, whichever ML-Agents the person trains with. */
  datasetTarget = $state<Target>('1.1');
  method = $state<Method>('both');
  /** The path of the person's own config, if they gave one. */
  base = $state('');
  readonly #task = new Task<BatchReport>();

  get problem(): string | undefined {
    return this.#task.problem;
  }

  async run(
    kind: BatchKind,
    paths: readonly string[],
    out: string,
    dryRun: boolean,
  ): Promise<void> {
    const request = { ...app.settled, out, dryRun };
    const unsubscribe = onEvent('batchProgressed', (progress) => (this.progress = progress));
    this.progress = { done: 0, total: paths.length };
    await this.#task.run(() =>
      kind === 'repair' ? service.repair(paths, request) : this.#export(paths, request),
    );
    unsubscribe();
    this.progress = undefined;
    this.report = this.#task.result;
    this.wasDryRun = dryRun;
  }

  #export(paths: readonly string[], request: WriteRequest): Promise<BatchReport> {
    const { format, method } = this;
    if (format !== 'mlagents')
      return service.exportDatasets(paths, { ...request, format, target: this.datasetTarget });
    const [trainer, base] = [app.settings?.trainer, this.base || undefined];
    return service.exportForTraining(paths, { ...request, trainer, method, base });
  }
}
