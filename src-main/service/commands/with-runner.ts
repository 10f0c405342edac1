import { statSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import type { BatchContext } from '../../library/batch.ts';
import { inlineRunner, poolRunner } from '../../library/runner.ts';
import type { Source } from '../../library/sources.ts';
import { INSTALLATION } from '../installation.ts';

/** One file this small is done in a moment. Any other work gets threads, and can be cancelled. */
const QUICK_BYTES = 2 ** 27;

export type Observer = Omit<BatchContext, 'runner'>;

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
