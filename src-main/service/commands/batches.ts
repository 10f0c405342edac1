import { join } from 'node:path';
import type { DoctorOptions } from '../../doctor/examine.ts';
import type { BatchContext } from '../../library/batch.ts';
import { checkAll } from '../../library/check-all.ts';
import {
  DEMOS_FOLDER,
  exportAll,
  type ExportReport,
  type ExportRequest,
} from '../../library/export-all.ts';
import { repairAll } from '../../library/repair-all.ts';
import type { FileReport } from '../../library/report.ts';
import { inlineRunner, poolRunner } from '../../library/runner.ts';
import { findSources, type Source } from '../../library/sources.ts';
import type { BatchReport, WriteRequest } from '../../library/staging.ts';
import { INSTALLATION } from '../installation.ts';

export { hasError } from '../../doctor/finding.ts';
export { hasOpenError } from '../../library/rewrite.ts';

export type Observer = Omit<BatchContext, 'runner'>;

export async function check(
  paths: readonly string[],
  options: DoctorOptions,
  observer: Observer,
): Promise<FileReport[]> {
  const sources = await findSources(paths);
  return withRunner(sources, observer, (context) => checkAll(sources, options, context));
}

export async function repair(
  paths: readonly string[],
  request: WriteRequest,
  observer: Observer,
): Promise<BatchReport> {
  const sources = await findSources(paths, request.out);
  return withRunner(sources, observer, (context) => repairAll(sources, request, context));
}

export async function exportForTraining(
  paths: readonly string[],
  request: ExportRequest,
  observer: Observer,
): Promise<ExportReport> {
  const sources = await findSources(paths, join(request.out, DEMOS_FOLDER));
  return withRunner(sources, observer, (context) => exportAll(sources, request, context));
}

export async function withRunner<Result>(
  sources: readonly Source[],
  observer: Observer,
  work: (context: BatchContext) => Promise<Result>,
): Promise<Result> {
  const runner =
    sources.length > 1 ? await poolRunner(INSTALLATION.bundle('worker')) : inlineRunner;
  try {
    return await work({ ...observer, runner });
  } finally {
    await runner.close();
  }
}
