import split from 'split2';
import { shapeOf, tooDeep } from './cells.ts';
import { badTable, TABLE_LIMITS, type Row, type Table } from './table.ts';
import { parseText } from './text.ts';

type Entries = Map<string, unknown>;

/** A key may be absent from most lines, as a flag that ends an episode often is. */
export async function openJsonLines(path: string): Promise<Table> {
  const shapes = new Map<string, number[] | undefined>();
  for await (const { entries } of linesOf(path)) {
    for (const [name, cell] of entries) {
      if (!shapes.get(name)) shapes.set(name, cell === null ? undefined : shapeOf(cell));
    }
    if (shapes.size > TABLE_LIMITS.columns) break;
  }
  const columns = [...shapes].flatMap(([name, shape]) => (shape ? { name, shape } : []));
  return {
    columns,
    async *rows(): AsyncGenerator<Row> {
      for await (const { place, entries } of linesOf(path)) {
        yield { place, cells: columns.map(({ name }) => entries.get(name)) };
      }
    },
  };
}

async function* linesOf(path: string): AsyncGenerator<{ place: string; entries: Entries }> {
  let number = 0;
  // Wrapped, since a stream of text passes over empty lines, and they count.
  const lines = split(/\r\n?|\n/, (text) => ({ text }), { maxLength: TABLE_LIMITS.rowBytes });
  try {
    for await (const { text } of parseText<{ text: string }>(path, lines)) {
      const place = `line ${++number}`;
      if (text.trim()) yield { place, entries: flatten(parseLine(text, place)) };
    }
  } catch (error) {
    if (!(error instanceof Error && error.message === 'maximum buffer reached')) throw error;
    throw badTable(
      `Line ${number + 1} is longer than ${TABLE_LIMITS.rowBytes / 2 ** 20} MiB.`,
      'Write one step on each line.',
    );
  }
}

function parseLine(text: string, place: string): object {
  let detail = '';
  try {
    const value: unknown = JSON.parse(text);
    if (isObject(value)) return value;
  } catch (error) {
    detail = ` (${(error as Error).message})`;
  }
  throw badTable(
    `There is no whole JSON object in ${place}${detail}.`,
    'JSON Lines has one object on each line, with no commas or brackets between them.',
  );
}

/** The members of inner objects get names such as "obs.position". */
function flatten(object: object, prefix = '', entries: Entries = new Map(), depth = 1): Entries {
  if (depth > TABLE_LIMITS.depth) throw tooDeep();
  for (const [key, value] of Object.entries(object)) {
    if (isObject(value)) flatten(value, `${prefix}${key}.`, entries, depth + 1);
    else entries.set(prefix + key, value);
  }
  return entries;
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
