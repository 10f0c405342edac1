import {
  exportDatasets,
  type DatasetContext,
  type DatasetReport,
  type DatasetRequest,
} from '../../formats/export/export-datasets.ts';
import {
  importDemo,
  type ImportReport,
  type ImportRequest,
} from '../../formats/import/import-demo.ts';
import { inlineRunner } from '../../library/runner.ts';
import { findSources } from '../../library/sources.ts';
import { withRunner, type Observer } from './with-runner.ts';

export async function exportAsDatasets(
  paths: readonly string[],
  request: DatasetRequest,
  { onPlanned, ...observer }: Omit<DatasetContext, 'runner'>,
): Promise<DatasetReport> {
  const sources = await findSources(paths);
  return withRunner(sources, observer, (context) =>
    exportDatasets(sources, request, { ...context, onPlanned }),
  );
}

export function importTable(
  path: string,
  request: ImportRequest,
  observer: Observer,
): Promise<ImportReport> {
  return importDemo(path, request, { ...observer, runner: inlineRunner });
}
