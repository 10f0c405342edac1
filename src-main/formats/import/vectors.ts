import { valueCount } from '../../demo/spec.ts';
import type { CellReader } from './cells.ts';
import type { Row } from './table.ts';

/** Columns whose values stand end to end: a sensor's, or an action's. */
export class Vector {
  /** Those of the row last read. */
  readonly values: Float32Array;
  readonly #counts: readonly number[];

  constructor(
    readonly cells: CellReader,
    readonly columns: readonly number[],
  ) {
    this.#counts = columns.map((column) => valueCount(cells.columns[column]!.shape));
    this.values = new Float32Array(this.#counts.reduce((sum, count) => sum + count, 0));
  }

  /** Returns false if every cell is empty. Throws if only some are. */
  read(row: Row): boolean {
    const { columns, values } = this;
    for (let index = 0, offset = 0; index < columns.length; offset += this.#counts[index++]!) {
      this.cells.read(row, columns[index]!, values, offset, this.#counts[index]!);
    }
    if (values.every(Number.isFinite)) return values.length > 0;
    if (values.every(Number.isNaN)) return false;
    throw this.gap(row);
  }

  require(row: Row): void {
    if (!this.read(row)) throw this.gap(row);
  }

  gap(row: Row): Error {
    const index = this.values.findIndex((value) => !Number.isFinite(value));
    const nextStep = 'Retake invents no values: correct it, or remove that episode.';
    return this.fault(row, index, 'is empty or not finite', nextStep);
  }

  /** A failure that names the column from which value `index` came. */
  fault(row: Row, index: number, fault: string, nextStep: string): Error {
    let end = 0;
    const column = this.columns[this.#counts.findIndex((count) => (end += count) > index)]!;
    return this.cells.fault(row, column, fault, nextStep);
  }
}
