import { availableParallelism } from 'node:os';
import { runJob, type JobInput, type JobName, type JobResult } from './jobs.ts';

/** Where jobs run. */
export interface Runner {
  /** How many jobs to keep in flight. */
  readonly width: number;
  run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    signal?: AbortSignal,
  ): Promise<JobResult<Name>>;
  close(): Promise<void>;
}

/** For work too small to repay starting threads. */
export const inlineRunner: Runner = {
  width: 1,
  run: (name, input) => Promise.resolve(runJob({ name, input })),
  close: () => Promise.resolve(),
};

/** More threads than this wait for the disk, and each has a heap of its own. */
const MAX_THREADS = 8;

export async function poolRunner(workerPath: string): Promise<Runner> {
  const { Piscina } = await import('piscina');
  const maxThreads = Math.min(MAX_THREADS, availableParallelism());
  const pool = new Piscina({
    filename: workerPath,
    minThreads: 0,
    maxThreads,
    idleTimeout: 30_000,
    // Chunks live outside the heap, so a larger nursery would only add to each thread's memory.
    resourceLimits: { maxYoungGenerationSizeMb: 8 },
  });
  return {
    // A second job waits for each thread, which so never idles while a result is filed.
    width: 2 * maxThreads,
    run: (name, input, signal) => pool.run({ name, input }, { signal }),
    close: () => pool.destroy(),
  };
}
