// Which of a table's actions are continuous, and how large its discrete branches are.
import { withinLimits } from '../../demo/brain.ts';
import type { ActionSpec } from '../../demo/model.ts';
import { describeActions } from '../../demo/spec.ts';
import { counted } from '../../demo/words.ts';
import type { CellReader } from './cells.ts';
import type { Roles } from './roles.ts';
import { widthOf } from './sensors.ts';
import { badTable, type Table } from './table.ts';
import { Vector } from './vectors.ts';

export interface ActionColumns {
  readonly actions: ActionSpec;
  /** The continuous ones first. */
  readonly columns: readonly number[];
  /** What was guessed from the values. */
  readonly notes: readonly string[];
}

/** With `branches`, the last values of an action are its discrete ones. */
export async function planActions(
  table: Table,
  roles: Roles,
  cells: CellReader,
  branches: readonly number[] | undefined,
): Promise<ActionColumns> {
  const all = table.columns;
  const unsorted = roles.get('action') ?? [];
  const isWhole = (index: number): boolean => (all[index]!.type ?? 'float') !== 'float';
  const continuous = [
    ...(roles.get('continuous-action') ?? []),
    ...unsorted.filter((index) => !isWhole(index)),
  ];
  const discrete = [...unsorted.filter(isWhole), ...(roles.get('discrete-action') ?? [])];
  const columns = [...continuous, ...discrete];
  const width = widthOf(all, columns);
  const plan = (sizes: readonly number[], notes: string[] = []): ActionColumns => ({
    actions: withinLimits({ continuous: width - sizes.length, branches: sizes }),
    columns,
    notes,
  });

  if (branches) {
    if (branches.length <= width) return plan(branches);
    throw badTable(
      `An action has ${counted(width, 'value')}, which is too few for ${counted(branches.length, 'branch', 'branches')}.`,
      'Give one size for each discrete value.',
    );
  }
  // Text does not say whether a number is a choice.
  const isOpen = unsorted.length === columns.length && unsorted.every((index) => !all[index]!.type);
  if (!isOpen && discrete.every((index) => all[index]!.branches)) {
    return plan(discrete.flatMap((index) => all[index]!.branches!));
  }
  const sizes = await choiceCounts(table, new Vector(cells, isOpen ? columns : discrete));
  if (!sizes && !roles.has('discrete-action')) return plan([]);
  if (!sizes) {
    throw badTable(
      'Its discrete actions are not all whole numbers from 0.',
      'Correct them, or name them as continuous (--map continuous-action=NAME).',
    );
  }
  return plan(sizes, [
    `The actions were taken as ${describeActions(plan(sizes).actions)}, from the highest choice in the data. ` +
      'If the game has more choices, give them (--branches); if they are continuous, say so (--map continuous-action=NAME).',
  ]);
}

/** One more than the highest of each value, or nothing if any is no whole number from 0. */
async function choiceCounts(table: Table, vector: Vector): Promise<number[] | undefined> {
  const counts = Array.from(vector.values, () => 1);
  for await (const row of table.rows()) {
    if (!vector.read(row)) continue;
    for (const [index, value] of vector.values.entries()) {
      if (!Number.isInteger(value) || value < 0) return undefined;
      counts[index] = Math.max(counts[index]!, value + 1);
    }
  }
  return counts;
}
