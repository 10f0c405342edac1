import { join } from 'node:path';
import {
  DEMOS_FOLDER,
  exportAll,
  type ExportReport,
  type ExportRequest,
} from '../../library/export-all.ts';
import { findInputs } from '../../library/provenance.ts';
import { repairAll } from '../../library/repair-all.ts';
import type { BatchReport, WriteRequest } from '../../library/staging.ts';
import { withRunner, type Observer } from './with-runner.ts';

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
