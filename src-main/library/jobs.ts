import type { ByteSource } from '../demo/byte-source.ts';
import { explain, explainAt, RetakeError } from '../demo/errors.ts';
import { withFileSource } from '../demo/file.ts';
import type { Totals } from '../demo/writer.ts';
import { examine, type DoctorOptions } from '../doctor/examine.ts';
import { failureFinding } from '../doctor/finding.ts';
import type { EditBasis } from '../edit/preview.ts';
import type { DivideJob, JoinJob } from '../edit/regroup.ts';
import type { Search } from '../edit/search-steps.ts';
import type { DatasetJob, DatasetPlan, WriteJob } from '../formats/export/jobs.ts';
import type { ScratchFile } from '../formats/export/scratch-outputs.ts';
import type { Conversion, ConvertJob } from '../formats/import/convert.ts';
import type { Comparison } from '../policy/compare.ts';
import type { ModelSource } from '../policy/model.ts';
import type { DemoIndex } from '../replay/index-demo.ts';
import type { Profile } from '../replay/overview.ts';
import { reportOn, type FileReport } from './report.ts';
import type { Rewrite, RewriteOptions } from './rewrite.ts';
import type { SavedRecording, UnfinishedRecording } from './save-recording.ts';

export interface IndexedReport extends FileReport {
  readonly index?: DemoIndex;
}

interface FileJob {
  readonly path: string;
  readonly options: DoctorOptions;
}

/** The result of a job on one thing, or in plain words why there is none. */
export type Attempt<Value> =
  { readonly value: Value } | { readonly code: string; readonly error: string };

/**
 * The work that reads a whole file, and so runs on the pool. A job reports a failure in its result
 * and does not throw, so that one bad file stops no batch. Each loads its own code, so that a
 * thread starts at once.
 */
export const jobs = {
  check: ({ path, options }: FileJob): FileReport =>
    reporting(path, (source) => reportOn(path, examine(source, options))),

  async index({
    path,
    options,
    prefixBytes,
  }: FileJob & { prefixBytes?: number }): Promise<IndexedReport> {
    const { indexDemo } = await import('../replay/index-demo.ts');
    return reporting(path, (source) => {
      const { examination, index } = indexDemo(source, options, prefixBytes);
      // An answer on timing removes its question, which must stay there to be answered otherwise.
      const isAnswered = !prefixBytes && options.choices?.['timing-unknown'];
      const asked = isAnswered ? examine(source, { target: options.target }) : examination;
      return { ...reportOn(path, examination), findings: reportOn(path, asked).findings, index };
    });
  },

  async rewrite(job: {
    path: string;
    outputPath: string | undefined;
    options: RewriteOptions;
  }): Promise<Rewrite> {
    const { failedRewrite, rewrite } = await import('./rewrite.ts');
    try {
      return rewrite(job.path, job.outputPath, job.options);
    } catch (error) {
      return failedRewrite(error);
    }
  },

  profile: ({ path, share }: { path: string; share: number }): Promise<Attempt<Profile>> =>
    attempt(path, import('../replay/overview.ts'), ({ profileDemo }) =>
      withFileSource(path, (source) => profileDemo(source, share)),
    ),

  editBasis: (job: FileJob & { searches: Search[] }): Promise<Attempt<EditBasis>> =>
    attempt(job.path, import('../edit/preview.ts'), ({ readBasis }) =>
      withFileSource(job.path, (source) => readBasis(source, job.options, job.searches)),
    ),

  join: (job: JoinJob & { out: string }): Promise<Attempt<Totals>> =>
    attempt(job.out, import('../edit/regroup.ts'), (code) => code.joinFiles(job)),

  divide: (job: DivideJob & { out: string }): Promise<Attempt<Totals[]>> =>
    attempt(job.out, import('../edit/regroup.ts'), (code) => code.divideFile(job)),

  describeJournal: ({ path }: { path: string }): Promise<Attempt<UnfinishedRecording>> =>
    attempt(path, import('./save-recording.ts'), (code) => code.describeJournal(path)),

  saveRecording: ({ path }: { path: string }): Promise<Attempt<SavedRecording>> =>
    attempt(path, import('./save-recording.ts'), (code) => code.saveRecording(path)),

  planDataset: (job: DatasetJob): Promise<Attempt<DatasetPlan>> =>
    attempt(job.name, import('../formats/export/jobs.ts'), (code) => code.planDataset(job)),

  writeDataset: (job: WriteJob): Promise<Attempt<ScratchFile[]>> =>
    attempt(job.name, import('../formats/export/jobs.ts'), (code) => code.writeDataset(job)),

  compare: ({ model, path }: { model: ModelSource; path: string }): Promise<Attempt<Comparison>> =>
    attempt(undefined, import('../policy/compare.ts'), (code) =>
      code.compareForReplay(model, path),
    ),

  convert: (job: ConvertJob): Promise<Attempt<Conversion>> =>
    attempt(job.path, import('../formats/import/convert.ts'), (code) => code.convert(job)),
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

/** Without `path`, the work's own errors name their file. */
async function attempt<Code, Value>(
  path: string | undefined,
  loading: Promise<Code>,
  work: (code: Code) => Value | Promise<Value>,
): Promise<Attempt<Value>> {
  try {
    return { value: await work(await loading) };
  } catch (error) {
    const { code, message } = path === undefined ? explain(error) : explainAt(path, error);
    return { code, error: message };
  }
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
