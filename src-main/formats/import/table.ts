// What every importable file is first read as: named columns, and rows in the order of play.
import { RetakeError } from '../../demo/errors.ts';

/** Sizes past which an import is refused. docs/datasets.md lists them. */
export const TABLE_LIMITS = {
  /** One line of text, or one row of an array. */
  rowBytes: 16 * 2 ** 20,
  columns: 65_536,
  /** Lists or objects within each other. */
  depth: 16,
  /** The files that describe a dataset. */
  metadataBytes: 256 * 2 ** 20,
} as const;

export interface Column {
  readonly name: string;
  /** Of one cell. */
  readonly shape: readonly number[];
  /** Only a binary file says how its numbers are stored. */
  readonly type?: 'float' | 'integer' | 'byte';
  /** The size of each branch, where the file declares discrete actions. */
  readonly branches?: readonly number[];
}

export interface Row {
  /** For messages, such as "line 12". */
  readonly place: string;
  /** One for each column: a number, text, a truth value, lists of those, or nothing. */
  readonly cells: readonly unknown[];
}

export interface Table {
  readonly columns: readonly Column[];
  /** What an export of Retake's says of its behaviour. */
  readonly description?: string;
  /** Reads from the start each time. */
  rows(): AsyncIterable<Row> | Iterable<Row>;
}

export function badTable(cause: string, nextStep: string): RetakeError {
  return new RetakeError('bad-table', cause, nextStep);
}
