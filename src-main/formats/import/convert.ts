// The job that turns a table into a .demo.
import { closeSync, openSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, extname, resolve } from 'node:path';
import { fileSink } from '../../demo/file.ts';
import type { BehaviorSpec } from '../../demo/model.ts';
import { describeActions, describeShapes } from '../../demo/spec.ts';
import { counted } from '../../demo/words.ts';
import { DemoWriter, type Totals } from '../../demo/writer.ts';
import { EpisodeFinder } from './episodes.ts';
import { FrameFiller } from './frame-filler.ts';
import { planImport, type ImportOptions, type ImportPlan } from './plan.ts';
import { namesOf, type Role } from './roles.ts';
import { badTable, type Table } from './table.ts';

type Opener = (path: string) => Promise<Table>;

const csv: Opener = async (path) => (await import('./csv.ts')).openCsv(path);
const jsonLines: Opener = async (path) => (await import('./json-lines.ts')).openJsonLines(path);
const npz: Opener = async (path) => (await import('./npz.ts')).openNpz(path);
const minari: Opener = async (path) => (await import('./minari.ts')).openMinari(path);
const OPENERS = new Map(
  Object.entries({
    csv,
    tsv: csv,
    txt: csv,
    jsonl: jsonLines,
    ndjson: jsonLines,
    json: jsonLines,
    npz,
  }),
);

export interface Conversion extends Totals {
  readonly spec: BehaviorSpec;
  readonly specInWords: string;
  /** The columns that were used, by what they were taken for. */
  readonly columns: Partial<Record<Role, readonly string[]>>;
  /** Guesses, stand-ins, and what was left out. */
  readonly notes: readonly string[];
}

export interface ConvertJob {
  readonly path: string;
  readonly outputPath: string;
  readonly options: ImportOptions;
}

export async function convert({ path, outputPath, options }: ConvertJob): Promise<Conversion> {
  const table = await openTable(path);
  const source = basename(resolve(path));
  const name = basename(source, extname(source));
  const plan = await planImport(table, options, name);
  const { spec } = plan;
  const filler = new FrameFiller(plan);
  const finder = new EpisodeFinder(filler, options.rewardOnArrival ?? false);
  const descriptor = openSync(outputPath, 'wx');
  try {
    const stamp = { pairing: 'recorded', actionScale: 1, source } as const;
    const writer = new DemoWriter(fileSink(descriptor), spec, stamp, name);
    for await (const row of table.rows()) {
      finder.add(row);
      if (filler.builder.isFull) writer.write(filler.builder.take());
    }
    finder.finish();
    if (!filler.builder.isEmpty) writer.write(filler.builder.take());
    const totals = writer.close();
    if (totals.steps === 0) throw badTable('No row has an action.', 'Check the file.');
    const names = (indexes: readonly number[]): string[] =>
      indexes.map((index) => table.columns[index]!.name);
    return {
      ...totals,
      spec,
      specInWords: `Behaviour ${spec.name}: observations ${describeShapes(spec.sensors)}; actions ${describeActions(spec.actions)}.`,
      columns: Object.fromEntries([...plan.roles].map(([role, own]) => [role, names(own)])),
      notes: [...plan.notes, ...notesOn(table, plan, filler, finder)],
    };
  } finally {
    closeSync(descriptor);
  }
}

async function openTable(path: string): Promise<Table> {
  const stats = await stat(path);
  if (stats.isDirectory()) return minari(path);
  const open = stats.isFile() && OPENERS.get(extname(path).slice(1).toLowerCase());
  if (open) return open(path);
  throw badTable(
    'Retake cannot import this kind of file.',
    'Choose a .csv, .tsv, .jsonl or .npz file, or the folder of a Minari dataset.',
  );
}

function notesOn(
  { columns }: Table,
  { roles }: ImportPlan,
  { missingObservations, missingRewards }: FrameFiller,
  { unflagged, strayRows }: EpisodeFinder,
): string[] {
  const used = new Set([...roles.values()].flat());
  const unused = columns.filter(({ name }, index) => name !== '' && !used.has(index));
  return [
    unused.length > 0 && `Not used: ${namesOf(unused)}.`,
    missingObservations > 0 &&
      `Not in the data: ${counted(missingObservations, 'final observation')}. The last one of the episode stands in, marked as such.`,
    missingRewards > 0 &&
      `Not in the data: ${counted(missingRewards, 'reward')}. 0 stands in, marked as such.`,
    unflagged > 0 &&
      `No flag says how ${counted(unflagged, 'episode')} ended, so that is stored as cut off.`,
    strayRows > 0 && `Left out: ${counted(strayRows, 'row')} with no action and no step before.`,
  ].filter((note) => note !== false);
}
