import yauzl from 'yauzl';
import { valueCount } from '../../demo/spec.ts';
import { counted } from '../../demo/words.ts';
import { DESCRIPTION_KEY } from '../description.ts';
import { roleOf } from './roles.ts';
import { arraysIn, rowsOf, textOf, type NpyArray } from './npy-arrays.ts';
import { badTable, type Column, type Row, type Table } from './table.ts';

const LENGTHS = 'episode_lengths';
const EPISODE: Column = { name: 'episode', shape: [] };

/**
 * Its arrays have a row for each step. With `episode_lengths`, or in a single episode, they may
 * have one for each frame instead. Any other array is left out.
 */
export async function openNpz(path: string): Promise<Table> {
  const open = (): Promise<yauzl.ZipFile> =>
    yauzl.openPromise(path, { autoClose: false }).catch((error: unknown) => {
      if (error instanceof Error && 'errno' in error) throw error;
      throw badTable('It is not a whole npz archive.', 'Save it again with numpy.savez.');
    });
  const zip = await open();
  try {
    const all = await arraysIn(zip);
    const described = all.find(({ name }) => name === DESCRIPTION_KEY);
    const arrays = all.filter(({ name }) => name !== DESCRIPTION_KEY && name !== LENGTHS);
    const stored = all.find(({ name }) => name === LENGTHS);
    const lengths = stored ? await lengthsIn(zip, stored) : singleEpisode(arrays);
    const steps = lengths ? lengths.reduce((sum, length) => sum + length, 0) : longest(arrays);
    const frames = steps + (lengths?.length ?? 0);
    const usable = arrays.filter((array) => isUsable(array, steps, frames));
    const hasFrames = frames > steps && usable.some(({ rows }) => rows === frames);
    return {
      columns: [...usable.map(({ column }) => column), ...(lengths ? [EPISODE] : [])],
      description: described && (await textOf(zip, described)),
      async *rows(): AsyncGenerator<Row> {
        const again = await open();
        const readers = usable.map((array) => rowsOf(again, array));
        try {
          let index = 0;
          for (const [episode, length] of (lengths ?? [steps]).entries()) {
            for (let step = 0; step < length + Number(hasFrames); step++) {
              const cells: unknown[] = [];
              for (const [column, reader] of readers.entries()) {
                const isAbsent = step === length && usable[column]!.rows === steps;
                cells.push(isAbsent ? undefined : (await reader.next()).value);
              }
              yield { place: `row ${index++}`, cells: [...cells, episode] };
            }
          }
        } finally {
          for (const reader of readers) await reader.return();
          again.close();
        }
      },
    };
  } finally {
    zip.close();
  }
}

async function lengthsIn(zip: yauzl.ZipFile, array: NpyArray): Promise<number[]> {
  const lengths = [];
  if (!array.fault) for await (const row of rowsOf(zip, array)) lengths.push(Number(row[0]));
  const areCounts = lengths.every((length) => Number.isInteger(length) && length >= 0);
  if (!array.fault && areCounts && valueCount(array.column.shape) === 1) return lengths;
  throw badTable(`"${LENGTHS}" is not a list of counts.`, 'Give the steps of each episode.');
}

/** One observation more than actions can only be one episode, with its final observation. */
function singleEpisode(arrays: readonly NpyArray[]): number[] | undefined {
  const steps = longest(arrays) - 1;
  const actions = arrays.find(({ name }) => roleOf(name)?.endsWith('action'));
  return actions?.rows === steps ? [steps] : undefined;
}

function longest(arrays: readonly NpyArray[]): number {
  return arrays.reduce((most, { rows }) => Math.max(most, rows), 0);
}

/** An array that plainly belongs to the play must not be left out in silence. */
function isUsable({ name, rows, fault }: NpyArray, steps: number, frames: number): boolean {
  if (!fault && (rows === steps || rows === frames)) return true;
  if (!roleOf(name)) return false;
  throw fault
    ? badTable(`The array "${name}" ${fault}.`, 'Save numpy.ascontiguousarray(it, "float32").')
    : badTable(
        `The array "${name}" has ${counted(rows, 'row')}, where ${counted(steps, 'step')} are expected.`,
        `Give every array a row for each step. To keep final observations too, add "${LENGTHS}".`,
      );
}
