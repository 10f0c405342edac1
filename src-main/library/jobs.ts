import type { Episode } from '../demo/episodes.ts';
import { explainAt, RetakeError } from '../demo/errors.ts';
import { withFileSource } from '../demo/file.ts';
import type { Bookmark, ReadPlan } from '../demo/frame-reader.ts';
import type { Totals } from '../demo/writer.ts';
import { examine, type DoctorOptions } from '../doctor/examine.ts';
import { failureFinding } from '../doctor/finding.ts';
import { readBasis, type EditBasis } from '../edit/preview.ts';
import { divideFile, joinFiles, type DivideJob, type JoinJob } from '../edit/regroup.ts';
import type { Search } from '../edit/search-steps.ts';
import { reportOn, type FileReport } from './report.ts';
import { failedRewrite, rewrite, type Rewrite, type RewriteOptions } from './rewrite.ts';
import {
  describeJournal,
  saveRecording,
  type SavedRecording,
  type UnfinishedRecording,
} from './save-recording.ts';

export interface IndexedReport extends FileReport {
  readonly index?: {
    readonly plan: ReadPlan;
    readonly episodes: readonly Episode[];
    readonly bookmarks: readonly Bookmark[];
  };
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
  index({ path, options }: FileJob): IndexedReport {
    try {
      const examination = withFileSource(path, (source) => examine(source, options));
      const { survey, episodes, bookmarks } = examination;
      return { ...reportOn(path, examination), index: { plan: survey.plan, episodes, bookmarks } };
    } catch (error) {
      return { path, findings: [failureFinding(error)] };
    }
  },

  check(job: FileJob): FileReport {
    const { path, summary, findings } = jobs.index(job);
    return { path, summary, findings };
  },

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
};

/** The result of a job on one thing, or in plain words why there is none. */
export type Attempt<Value> =
  { readonly value: Value } | { readonly code: string; readonly error: string };

function attempt<Value>(path: string, work: () => Value): Attempt<Value> {
  try {
    return { value: work() };
  } catch (error) {
    const { code, message } = explainAt(path, error);
    return { code, error: message };
  }
}

export function valueOf<Value>(result: Attempt<Value>): Value {
  if ('error' in result) throw new RetakeError(result.code, result.error);
  return result.value;
}

export type JobName = keyof typeof jobs;
export type JobInput<Name extends JobName> = Parameters<(typeof jobs)[Name]>[0];
export type JobResult<Name extends JobName> = ReturnType<(typeof jobs)[Name]>;

export function runJob<Name extends JobName>(task: {
  name: Name;
  input: JobInput<Name>;
}): JobResult<Name> {
  return (jobs[task.name] as (input: JobInput<Name>) => JobResult<Name>)(task.input);
}
