import type { ByteSource } from '../demo/byte-source.ts';
import { explain, explainAt, RetakeError } from '../demo/errors.ts';
import { withFileSource } from '../demo/file.ts';
import type { Totals } from '../demo/writer.ts';
import { examine, type DoctorOptions } from '../doctor/examine.ts';
import { failureFinding } from '../doctor/finding.ts';
import { readBasis, type EditBasis } from '../edit/preview.ts';
import { divideFile, joinFiles, type DivideJob, type JoinJob } from '../edit/regroup.ts';
import type { Search } from '../edit/search-steps.ts';
import type { Comparison } from '../policy/compare.ts';
import type { ModelSource } from '../policy/model.ts';
import { indexDemo, type DemoIndex } from '../replay/index-demo.ts';
import { profileDemo, type Profile } from '../replay/overview.ts';
import type { DatasetJob, DatasetPlan, WriteJob } from '../formats/export/jobs.ts';
import type { ScratchFile } from '../formats/export/scratch-outputs.ts';
import type { Conversion, ConvertJob } from '../formats/import/convert.ts';
import { reportOn, type FileReport } from './report.ts';
import { failedRewrite, rewrite, type Rewrite, type RewriteOptions } from './rewrite.ts';
import {
  describeJournal,
  saveRecording,
  type SavedRecording,
  type UnfinishedRecording,
} from './save-recording.ts';

export interface IndexedReport extends FileReport {
  readonly index?: DemoIndex;
}

interface FileJob {
  readonly path: string;
  readonly options: DoctorOptions;
}

/**
 * The work that reads a whole file, and so runs on the pool. A job reports a failure in its result
 * and does not throw, so that one bad file stops no batch.
 */
export const jobs = {
  check: ({ path, options }: FileJob): FileReport =>
    reporting(path, (source) => reportOn(path, examine(source, options))),

  index: ({ path, options, prefixBytes }: FileJob & { prefixBytes?: number }): IndexedReport =>
    reporting(path, (source) => {
      const { examination, index } = indexDemo(source, options, prefixBytes);
      // An answer on timing removes its question, which must stay there to be answered otherwise.
      const isAnswered = !prefixBytes && options.choices?.['timing-unknown'];
      const asked = isAnswered ? examine(source, { target: options.target }) : examination;
      return { ...reportOn(path, examination), findings: reportOn(path, asked).findings, index };
    }),

  profile: (job: { path: string; share: number }): Attempt<Profile> =>
    attempt(job.path, () => withFileSource(job.path, (source) => profileDemo(source, job.share))),

  rewrite(job: { path: string; outputPath: string | undefined; options: RewriteOptions }): Rewrite {
    try {
      return rewrite(job.path, job.outputPath, job.options);
    } catch (error) {
      return failedRewrite(error);
    }
  },

  editBasis: ({ path, options, searches }: FileJob & { searches: Search[] }): Attempt<EditBasis> =>
    attempt(path, () => withFileSource(path, (source) => readBasis(source, options, searches))),

  join: (job: JoinJob & { out: string }): Attempt<Totals> => attempt(job.out, () => joinFiles(job)),

  divide: (job: DivideJob & { out: string }): Attempt<Totals[]> =>
    attempt(job.out, () => divideFile(job)),

  describeJournal: (job: { path: string }): Attempt<UnfinishedRecording> =>
    attempt(job.path, () => describeJournal(job.path)),

  saveRecording: (job: { path: string; out?: string }): Attempt<SavedRecording> =>
    attempt(job.path, () => saveRecording(job.path, job.out)),

  // These load their libraries only when they run.
  planDataset: (job: DatasetJob): Promise<Attempt<DatasetPlan>> =>
    awaitAttempt(job.name, async () =>
      (await import('../formats/export/jobs.ts')).planDataset(job),
    ),

  writeDataset: (job: WriteJob): Promise<Attempt<ScratchFile[]>> =>
    awaitAttempt(job.name, async () =>
      (await import('../formats/export/jobs.ts')).writeDataset(job),
    ),

  compare: ({ model, path }: { model: ModelSource; path: string }): Promise<Attempt<Comparison>> =>
    awaitAttempt(undefined, async () =>
      (await import('../policy/compare.ts')).compareForReplay(model, path),
    ),

  convert: (job: ConvertJob): Promise<Attempt<Conversion>> =>
    awaitAttempt(job.path, async () => (await import('../formats/import/convert.ts')).convert(job)),
};

function reporting<Report>(
  path: string,
  read: (source: ByteSource) => Report,
): Report | FileReport {
  try {
    return withFileSource(path, read);
  } catch (error) {
    return { path, findings: [failureFinding(error)] };
  }
}

/** The result of a job on one thing, or in plain words why there is none. */
export type Attempt<Value> =
  { readonly value: Value } | { readonly code: string; readonly error: string };

function attempt<Value>(path: string, work: () => Value): Attempt<Value> {
  try {
    return { value: work() };
  } catch (error) {
    return failure(path, error);
  }
}

/** Without `path`, the work's own errors name their file. */
function awaitAttempt<Value>(
  path: string | undefined,
  work: () => Promise<Value>,
): Promise<Attempt<Value>> {
  return work().then(
    (value) => ({ value }),
    (error: unknown) => failure(path, error),
  );
}

function failure(path: string | undefined, error: unknown): Attempt<never> {
  const { code, message } = path === undefined ? explain(error) : explainAt(path, error);
  return { code, error: message };
}

export function valueOf<Value>(result: Attempt<Value>): Value {
  if ('error' in result) throw new RetakeError(result.code, result.error);
  return result.value;
}

export type JobName = keyof typeof jobs;
export type JobInput<Name extends JobName> = Parameters<(typeof jobs)[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;

export function runJob<Name extends JobName>(task: {
  name: Name;
  input: JobInput<Name>;
}): JobResult<Name> | Promise<JobResult<Name>> {
  return (jobs[task.name] as (input: JobInput<Name>) => JobResult<Name>)(task.input);
}
