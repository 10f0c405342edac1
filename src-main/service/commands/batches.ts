import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { DoctorOptions } from '../../doctor/examine.ts';
import type { BatchContext } from '../../library/batch.ts';
import { checkAll } from '../../library/check-all.ts';
import {
  DEMOS_FOLDER,
  exportAll,
  type ExportReport,
  type ExportRequest,
} from '../../library/export-all.ts';
import { findInputs } from '../../library/provenance.ts';
import { repairAll } from '../../library/repair-all.ts';
import type { FileReport } from '../../library/report.ts';
import { inlineRunner, poolRunner } from '../../library/runner.ts';
import { findSources, type Source } from '../../library/sources.ts';
import type { BatchReport, WriteRequest } from '../../library/staging.ts';
import { INSTALLATION } from '../installation.ts';

/** One file this small is done in a moment. Any other work gets threads, and can be cancelled. */
const QUICK_BYTES = 2 ** 27;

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
  const sources = await findInputs(paths, request.out);
  return withRunner(sources, observer, (context) => repairAll(sources, request, context));
}

export async function exportForTraining(
  paths: readonly string[],
  request: ExportRequest,
  observer: Observer,
): Promise<ExportReport> {
  const sources = await findInputs(paths, join(request.out, DEMOS_FOLDER));
  return withRunner(sources, observer, (context) => exportAll(sources, request, context));
}

export async function withRunner<Result>(
  sources: readonly Source[],
  observer: Observer,
  work: (context: BatchContext) => Promise<Result>,
): Promise<Result> {
  // On a machine with room, V8 would let a heap grow to four times what is in use.
  setFlagsFromString('--heap-growing-percent=40');
  const isSmall = ({ error, realPath }: Source): boolean =>
    error !== undefined || statSync(realPath).size < QUICK_BYTES;
  const isQuick = sources.length <= 1 && sources.every(isSmall);
  const runner = isQuick ? inlineRunner : await poolRunner(INSTALLATION.bundle('worker'));
  try {
    return await work({ ...observer, runner });
  } finally {
    await runner.close();
  }
}
