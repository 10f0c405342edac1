import { existsSync } from 'node:fs';
import { CsvError, parse, type Options } from 'csv-parse';
import { descriptionBeside } from '../description.ts';
import { shapeOf } from './cells.ts';
import { badTable, TABLE_LIMITS, type Row, type Table } from './table.ts';
import { parseText, readMetadata } from './text.ts';

const SEPARATORS = [',', ';', '\t', '|'];
/** How far down the headings may stand, below titles and comments. */
const TOP_LINES = 20;
const OPTIONS: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  max_record_size: TABLE_LIMITS.rowBytes,
};
const HEADING = /^[\s"#]*\p{L}/u;

interface Line {
  readonly number: number;
  readonly cells: string[];
}

export async function openCsv(path: string): Promise<Table> {
  const { delimiter, headings, first } = await findHeadings(path);
  const width = headings.cells.length;
  const named = headings.cells.findLastIndex((cell) => cell.trim()) + 1;
  const besidePath = descriptionBeside(path);
  return {
    columns: headings.cells.map((name, index) => ({
      name: name.trim(),
      shape: shapeOf(first?.cells[index]),
    })),
    description: existsSync(besidePath) ? await readMetadata(besidePath) : undefined,
    async *rows(): AsyncGenerator<Row> {
      for await (const { number, cells } of linesOf(path, delimiter)) {
        // Logs that were joined end to end repeat their headings.
        const isHeadings = cells.every((cell, index) => cell === headings.cells[index]);
        if (number <= headings.number || isHeadings) continue;
        if (cells.length < named || cells.slice(width).some((cell) => cell.trim())) {
          throw badTable(
            `Line ${number} has ${cells.length} cells under ${width} headings.`,
            cells.length < named
              ? 'Complete that line, or remove it.'
              : 'If a comma marks the decimals, separate the cells with semicolons.',
          );
        }
        yield { place: `line ${number}`, cells };
      }
    },
  };
}

/** The headings are the line, under any separator, with the most cells that are words. */
async function findHeadings(
  path: string,
): Promise<{ delimiter: string; headings: Line; first: Line | undefined }> {
  const candidates = [];
  for (const delimiter of SEPARATORS) {
    const top: Line[] = [];
    for await (const line of linesOf(path, delimiter, {
      to: TOP_LINES,
      skip_records_with_error: true,
    })) {
      top.push(line);
    }
    for (const [index, headings] of top.entries()) {
      const words = new Set(headings.cells.filter((cell) => HEADING.test(cell))).size;
      candidates.push({ delimiter, headings, first: top[index + 1], words });
    }
  }
  const [best] = candidates.sort((a, b) => b.words - a.words);
  if (best && best.words > 1) return best;
  throw badTable(
    'No line near its top names the columns.',
    'Give it headings such as obs_0, obs_1, action, reward, terminated.',
  );
}

/** All that hold something. A line break within quotes does not count as one. */
async function* linesOf(path: string, delimiter: string, options?: Options): AsyncGenerator<Line> {
  let number = 0;
  try {
    const parser = parse({ ...OPTIONS, ...options, delimiter });
    for await (const cells of parseText<string[]>(path, parser)) {
      number++;
      if (cells.some((cell) => cell.trim())) yield { number, cells };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw badTable(`It cannot be read as CSV (${error.message}).`, 'Correct that line.');
  }
}
