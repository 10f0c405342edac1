import { RetakeError } from '../demo/errors.ts';
import { describeOperation } from './describe.ts';
import type { Operation } from './operations.ts';

/** An operation that is well formed, but cannot be done to this recording. */
export function misfit(
  operation: Operation,
  cause: string,
  nextStep = 'Change or remove that edit.',
): RetakeError {
  const subject = `The edit "${describeOperation(operation)}" does not fit:`;
  return new RetakeError('edit-misfit', `${subject} ${cause}.`, nextStep);
}

/** Throws unless each number is one of the `count` that there are, counting from `first`. */
export function requireAmong(
  operation: Operation,
  noun: string,
  numbers: readonly number[],
  count: number,
  first = 0,
): void {
  const stray = numbers.find((number) => number < first || number >= first + count);
  if (stray === undefined) return;
  const known = count > 0 ? `they run from ${first} to ${first + count - 1}` : 'there are none';
  throw misfit(operation, `there is no ${noun} ${stray}; ${known}`);
}
