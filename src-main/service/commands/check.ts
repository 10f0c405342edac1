import type { DoctorOptions } from '../../doctor/examine.ts';
import { checkAll } from '../../library/check-all.ts';
import type { FileReport } from '../../library/report.ts';
import { findSources } from '../../library/sources.ts';
import { withRunner, type Observer } from './with-runner.ts';

export async function check(
  paths: readonly string[],
  options: DoctorOptions,
  observer: Observer,
): Promise<FileReport[]> {
  const sources = await findSources(paths);
  return withRunner(sources, observer, (context) => checkAll(sources, options, context));
}
