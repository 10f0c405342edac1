import { basename, dirname } from 'node:path';
import { groupBy } from '../demo/group-by.ts';
import type { DoctorOptions } from '../doctor/examine.ts';
import { bySeverity, failureFinding } from '../doctor/finding.ts';
import { specMismatches } from '../doctor/neighbours.ts';
import { eachSource, type BatchContext } from './batch.ts';
import type { FileReport } from './report.ts';
import type { Source } from './sources.ts';

export async function checkAll(
  sources: readonly Source[],
  options: DoctorOptions,
  context: BatchContext,
): Promise<FileReport[]> {
  const reports = await eachSource(sources, context, (source) =>
    checkOne(source, options, context),
  );
  return withSpecMismatches(reports);
}

export async function checkOne(
  { path, error }: Source,
  options: DoctorOptions,
  { runner, signal }: BatchContext,
): Promise<FileReport> {
  if (error) return { path, findings: [failureFinding(error)] };
  return runner.run('check', { path, options }, signal);
}

/** Adds what only shows when the files of a folder are compared. */
export function withSpecMismatches<Report extends FileReport>(
  reports: readonly Report[],
): Report[] {
  const files = reports.flatMap(({ path, summary }) =>
    summary?.steps ? { path, name: basename(path), spec: summary.spec, steps: summary.steps } : [],
  );
  const mismatches = new Map(
    groupBy(files, ({ path }) => dirname(path))
      .flatMap((folder) => [...specMismatches(folder)])
      .map(([{ path }, finding]) => [path, finding]),
  );
  return reports.map((report) => {
    const mismatch = mismatches.get(report.path);
    return mismatch
      ? { ...report, findings: [...report.findings, mismatch].sort(bySeverity) }
      : report;
  });
}
