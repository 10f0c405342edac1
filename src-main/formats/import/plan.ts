// From a table's columns to a behaviour, and to where each part of a frame is found.
import { groupBy } from '../../demo/group-by.ts';
import type { BehaviorSpec } from '../../demo/model.ts';
import { actionWidth, maskWidth, valueCount, withLayout } from '../../demo/spec.ts';
import { layoutFor, type Target } from '../../doctor/target.ts';
import { describedSpec } from '../description.ts';
import { planActions } from './actions.ts';
import { CellReader } from './cells.ts';
import { assignRoles, namesOf, type ColumnMap, type Role, type Roles } from './roles.ts';
import {
  describedSensors,
  inferSensors,
  nextSensors,
  widthOf,
  type SensorColumns,
} from './sensors.ts';
import { badTable, TABLE_LIMITS, type Table } from './table.ts';

const WIDE_ROLES = /observation|action/;

export interface ImportOptions {
  /** The behaviour's name in Unity. */
  readonly behavior?: string;
  readonly map?: ColumnMap;
  /** The sizes of the discrete branches, which are the last values of an action. */
  readonly branches?: readonly number[];
  readonly decimalComma?: boolean;
  /** Whether a row's reward and flags came with its observation, and not after its action. */
  readonly rewardOnArrival?: boolean;
  readonly target?: Target;
}

export interface ImportPlan {
  readonly spec: BehaviorSpec;
  readonly cells: CellReader;
  readonly roles: Roles;
  readonly sensors: readonly SensorColumns[];
  readonly nextSensors?: readonly SensorColumns[];
  readonly actionColumns: readonly number[];
  readonly notes: readonly string[];
}

export async function planImport(
  table: Table,
  options: ImportOptions,
  fallbackName: string,
): Promise<ImportPlan> {
  const { columns } = table;
  const roles = checkedRoles(table, options.map);
  const cells = new CellReader(columns, options.decimalComma ?? false);
  const observed = roles.get('observation')!;
  const actionColumns = [...roles].flatMap(([role, own]) => (role.endsWith('action') ? own : []));

  const saved = table.description === undefined ? undefined : describedSpec(table.description);
  const fitting =
    saved && actionWidth(saved) === widthOf(columns, actionColumns)
      ? describedSensors(columns, observed, saved)
      : undefined;
  const described = fitting && saved;
  const sensors = fitting ?? inferSensors(columns, observed);
  const branches = options.branches ?? described?.actions.branches;
  const { actions, ...found } = await planActions(table, roles, cells, branches);
  const masks = roles.get('forbidden_actions');
  if (masks && widthOf(columns, masks) !== maskWidth(actions)) {
    throw badTable(
      '"forbidden_actions" does not have a value for each choice of each branch.',
      'Give the sizes of the branches (--branches), or leave it out (--map ignore=NAME).',
    );
  }

  const spec: BehaviorSpec = {
    name: options.behavior ?? saved?.name ?? fallbackName,
    sensors: sensors.map(({ sensor }) => sensor),
    actions,
    actionCounts: { continuous: actions.continuous, discrete: actions.branches.length },
    actionNames: described?.actionNames ?? [],
  };
  const next = roles.get('next-observation');
  return {
    spec:
      described && !options.target ? spec : withLayout(spec, layoutFor(options.target ?? '1.1')),
    cells,
    roles,
    sensors,
    nextSensors: next && nextSensors(columns, next, sensors),
    actionColumns: found.columns,
    notes: [
      ...(saved && !described
        ? [
            'The columns no longer fit the description saved with them, so its sensors were not used.',
          ]
        : []),
      ...found.notes,
    ],
  };
}

function checkedRoles({ columns }: Table, map: ColumnMap | undefined): Roles {
  if (columns.length === 0) throw badTable('It holds no data.', 'Check the file.');
  if (columns.length > TABLE_LIMITS.columns) {
    throw badTable(`It has more than ${TABLE_LIMITS.columns} columns.`, 'Use lists, or npz.');
  }
  const roles = assignRoles(columns, map);
  const used = [...roles.values()].flat().map((index) => columns[index]!);
  for (const needed of ['observation', 'action']) {
    const isFor = (role: Role): boolean => role.replace(/^(continuous|discrete)-/, '') === needed;
    if ([...roles].some(([role, own]) => isFor(role) && widthOf(columns, own) > 0)) continue;
    throw badTable(
      `No column's name says that it holds the ${needed}. Its columns are ${namesOf(columns)}.`,
      `Name the right ones (--map ${needed}=NAME,NAME).`,
    );
  }
  const twins = groupBy(used, ({ name }) => name).find(({ length }) => length > 1);
  if (twins) throw badTable(`Two columns are called "${twins[0]!.name}".`, 'Rename one.');
  for (const [role, own] of roles) {
    if (WIDE_ROLES.test(role) || widthOf(columns, own) === 1) continue;
    throw badTable(
      `The ${role} must be one value a row, but ${namesOf(own.map((index) => columns[index]!))} give ${widthOf(columns, own)}.`,
      `Name the right column (--map ${role}=NAME).`,
    );
  }
  if (4 * used.reduce((sum, { shape }) => sum + valueCount(shape), 0) > TABLE_LIMITS.rowBytes) {
    throw badTable(
      `One step is larger than ${TABLE_LIMITS.rowBytes / 2 ** 20} MiB.`,
      'Scale the observations down.',
    );
  }
  return roles;
}
