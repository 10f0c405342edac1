import { badTable, TABLE_LIMITS, type Column, type Row } from './table.ts';

const TRUTH = new Map(Object.entries({ true: 1, yes: 1, false: 0, no: 0 }));
/** How pandas, R and Python write that there is no value. */
const NOTHING = /^(|nan|na|n\/a|null|none)$/i;
/** A list in one cell, as Python, NumPy and Unity print one. A spreadsheet's (2.5) is none. */
const LIST = /^\s*(\[|\([^),;]*[\s,;])/;
const LIST_ITEM = /[^\s,;[\]()]+/g;
const COMMA_NUMBER = /^-?\d+,\d+(e[+-]?\d+)?$/i;
/** Beside decimal commas, 1.234 and [1,5] can each be read in two ways. */
const AMBIGUOUS = /^\s*(-?[1-9]\d{0,2}\.\d{3}\s*$|[[(].*\d,\d)/;
const MINUS_SIGN = '\u2212';
const SHOWN_CHARACTERS = 40;

/** The sizes of a cell's lists, from the outside in. */
export function shapeOf(cell: unknown): number[] {
  if (typeof cell === 'string') return LIST.test(cell) ? [itemsOf(cell).length] : [];
  const shape = [];
  for (let inner = cell; Array.isArray(inner); inner = inner[0]) {
    if (shape.push(inner.length) > TABLE_LIMITS.depth) throw tooDeep();
  }
  return shape;
}

export function tooDeep(): Error {
  return badTable(`Its values are nested more than ${TABLE_LIMITS.depth} deep.`, 'Flatten them.');
}

/** Turns cells into numbers, and says where and why if one is none. */
export class CellReader {
  constructor(
    readonly columns: readonly Column[],
    readonly hasDecimalComma: boolean,
  ) {}

  /** NaN for an empty cell. */
  number(row: Row, column: number): number {
    return this.#parse(this.#cell(row, column), row, column);
  }

  /** Puts the `count` values of a cell into `target`, with NaN for any that are empty. */
  read(row: Row, column: number, target: Float32Array, offset: number, count: number): void {
    const cell = this.#cell(row, column);
    const values = valuesOf(cell);
    if (!values?.length) {
      const value = values ? NaN : this.#parse(cell, row, column);
      if (count > 1 && !Number.isNaN(value)) throw this.#wrongLength(row, column, 1, count);
      if (count === 1) target[offset] = value;
      else target.fill(value, offset, offset + count);
    } else if (values.length !== count) {
      throw this.#wrongLength(row, column, values.length, count);
    } else if (ArrayBuffer.isView(values) && typeof values[0] === 'number') {
      target.set(values as ArrayLike<number>, offset);
    } else {
      for (let index = 0; index < count; index++) {
        target[offset + index] = this.#parse(values[index], row, column);
      }
    }
  }

  fault(row: Row, column: number, fault: string, nextStep: string): Error {
    return badTable(`In ${row.place}, "${this.columns[column]!.name}" ${fault}.`, nextStep);
  }

  #cell(row: Row, column: number): unknown {
    const cell = row.cells[column];
    if (!this.hasDecimalComma || typeof cell !== 'string' || !AMBIGUOUS.test(cell)) return cell;
    throw this.fault(
      row,
      column,
      `is "${cell.slice(0, SHOWN_CHARACTERS)}", which can be read in two ways beside decimal commas`,
      'Give each number a cell of its own, with no marks for thousands.',
    );
  }

  #parse(cell: unknown, row: Row, column: number): number {
    if (cell === undefined || cell === null) return NaN;
    if (typeof cell === 'string') return this.#parseText(cell.trim(), row, column);
    if (typeof cell !== 'object') return Number(cell);
    const values = valuesOf(cell);
    if (values && values.length <= 1) return this.#parse(values[0], row, column);
    throw this.fault(row, column, 'holds something other than a number', 'Correct it.');
  }

  #parseText(text: string, row: Row, column: number): number {
    const value = text === '' ? NaN : Number(this.hasDecimalComma ? text.replace(',', '.') : text);
    if (!Number.isNaN(value) || NOTHING.test(text)) return value;
    // C# prints this sign in several languages.
    if (text.startsWith(MINUS_SIGN)) return this.#parseText(`-${text.slice(1)}`, row, column);
    const truth = TRUTH.get(text.toLowerCase());
    if (truth !== undefined) return truth;
    throw this.fault(
      row,
      column,
      `is "${text.slice(0, SHOWN_CHARACTERS)}", which is not a number`,
      COMMA_NUMBER.test(text)
        ? 'If the comma marks the decimals, say so (--decimal-comma).'
        : 'Correct it, or leave the column out (--map ignore=NAME).',
    );
  }

  #wrongLength(row: Row, column: number, found: number, count: number): Error {
    const fault = `has a length of ${found}, where the first row has ${count}`;
    return this.fault(row, column, fault, 'Every row needs the same number of values.');
  }
}

/** Nothing if the cell is no list. */
function valuesOf(cell: unknown): ArrayLike<unknown> | undefined {
  if (typeof cell === 'string') return LIST.test(cell) ? itemsOf(cell) : undefined;
  if (!Array.isArray(cell)) return ArrayBuffer.isView(cell) ? (cell as Float32Array) : undefined;
  return Array.isArray(cell[0])
    ? (cell as unknown[]).flat(TABLE_LIMITS.depth)
    : (cell as unknown[]);
}

function itemsOf(list: string): string[] {
  return list.match(LIST_ITEM) ?? [];
}
