import type { BatchReport, DatasetFormat, Method, Progress, Target } from '#service';
import { app, messageOf } from '../app/app.svelte.ts';
import { onEvent, service } from '../app/connection.ts';

export type BatchKind = 'repair' | 'export';
export type ExportFormat = 'mlagents' | DatasetFormat;

/** One screen's repair or export, which can be run again as findings are settled. */
export class BatchRun {
  progress = $state.raw<Pick<Progress, 'done' | 'total'>>();
  report = $state.raw<BatchReport & { readonly commands?: readonly string[] }>();
  problem = $state<string>();
  wasDryRun = $state(false);
  format = $state<ExportFormat>('mlagents');
  /** Chooses the layout of a dataset's pictures, whichever ML-Agents the person trains with. */
  datasetTarget = $state<Target>('1.1');
  method = $state<Method>('both');
  /** The path of the person's own config, if they gave one. */
  base = $state('');

  async run(
    kind: BatchKind,
    paths: readonly string[],
    out: string,
    dryRun: boolean,
  ): Promise<void> {
    const { target, trainer = 'ppo' } = app.settings ?? {};
    const request = { out, dryRun, target, choicesByPath: $state.snapshot(app.choices) };
    const unsubscribe = onEvent('batchProgressed', (progress) => (this.progress = progress));
    this.progress = { done: 0, total: paths.length };
    this.problem = undefined;
    try {
      this.report = await (kind === 'repair'
        ? service.repair(paths, request)
        : this.format !== 'mlagents'
          ? service.exportDatasets(paths, {
              ...request,
              format: this.format,
              target: this.datasetTarget,
            })
          : service.exportForTraining(paths, {
              ...request,
              trainer,
              method: this.method,
              base: this.base.trim() || undefined,
            }));
      this.wasDryRun = dryRun;
    } catch (error) {
      this.report = undefined;
      this.problem = messageOf(error);
    } finally {
      unsubscribe();
      this.progress = undefined;
    }
  }
}
