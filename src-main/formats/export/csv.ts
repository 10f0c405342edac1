// One row a frame. Every cell is a number and every heading a plain word, so nothing needs quotes.
import { RetakeError } from '../../demo/errors.ts';
import { shortest } from '../../demo/float-text.ts';
import { End } from '../../demo/model.ts';
import { valueCount } from '../../demo/spec.ts';
import { counted } from '../../demo/words.ts';
import { describe, descriptionBeside } from '../description.ts';
import type { Dataset, DatasetWriter } from './dataset.ts';
import { coreFields, extraFields, newValues, type Field } from './fields.ts';

/** What a spreadsheet opens. */
const MAX_COLUMNS = 16_384;
const MAX_ROWS = 1_048_576;
/** Text that is put together from short pieces takes many times its length in memory. */
const FLUSH_CHARACTERS = 2 ** 16;
const COUNTERS = ['episode', 'step'];
const HEADINGS: Partial<Record<string, string>> = {
  observations: 'obs',
  actions: 'action',
  rewards: 'reward',
  terminations: 'terminated',
  truncations: 'truncated',
};

const keyFile = (name: string): string => `${name}.csv`;

export const csv: DatasetWriter = {
  entry: keyFile,
  keyFile,
  loader: (path) => `pandas.read_csv(${path})`,

  limits(dataset) {
    const columns = fieldsOf(dataset).reduce(
      (sum, { shape }) => sum + valueCount(shape),
      COUNTERS.length,
    );
    if (columns > MAX_COLUMNS) {
      throw new RetakeError(
        'format-cannot-hold',
        `As CSV these observations need ${counted(columns, 'column')}, and a spreadsheet has ${counted(MAX_COLUMNS, 'column')}.`,
        'Export them as npz or Minari.',
      );
    }
    const rows = dataset.profile.steps + dataset.profile.episodeLengths.length + 1;
    return rows > MAX_ROWS
      ? [`It has ${counted(rows, 'row')}. A spreadsheet shows only ${counted(MAX_ROWS, 'row')}.`]
      : [];
  },

  write(dataset, outputs) {
    const name = keyFile(dataset.name);
    const fields = fieldsOf(dataset);
    const widths = fields.map(({ shape }) => valueCount(shape));
    outputs.writeText(descriptionBeside(name), describe(dataset.spec));
    const file = outputs.create(name);
    let text = `${[...COUNTERS, ...fields.flatMap(headingsOf)].join(',')}\n`;
    const flush = (): void => {
      file.append(Buffer.from(text));
      text = '';
    };
    dataset.forEachStretch((stretch) => {
      const columns = fields.map((field) => newValues(field, stretch));
      const rows = stretch.steps + Number(stretch.end !== End.None);
      for (let row = 0; row < rows; row++) {
        text += `${stretch.episode},${stretch.firstStep + row}`;
        columns.forEach((values, column) => {
          const width = widths[column]!;
          for (let index = row * width; index < (row + 1) * width; index++) {
            // The final frame has no step, and so leaves a step's cells empty.
            text += index < values.length ? `,${shortest(values[index]!)}` : ',';
          }
        });
        text += '\n';
        if (text.length > FLUSH_CHARACTERS) flush();
      }
    });
    flush();
    file.close();
  },
};

function fieldsOf(dataset: Dataset): Field[] {
  return [...coreFields(dataset.spec), ...extraFields(dataset)];
}

function headingsOf({ name, part, shape }: Field): string[] {
  const stem = (HEADINGS[name] ?? name) + (part ? `.${part}` : '');
  if (shape.length === 0) return [stem];
  return Array.from({ length: valueCount(shape) }, (_, index) => `${stem}_${index}`);
}
