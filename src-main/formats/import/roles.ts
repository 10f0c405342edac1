// Which column holds what: by the user's word, or else by its name.
import { groupBy } from '../../demo/group-by.ts';
import { listed } from '../../demo/words.ts';
import type { ColumnRole } from '../names.ts';
import { badTable, type Column } from './table.ts';

/** Columns that only Retake's own exports have. Each role is that column's name. */
const EXTRAS = [
  'forbidden_actions',
  'group_id',
  'group_reward',
  'by_model',
  'cut_off',
  'stand_ins',
  'opening_reward',
  'opening_group_reward',
] as const;

export type Role = Exclude<ColumnRole, 'ignore'> | (typeof EXTRAS)[number];
/** Column names by role. `*` stands for any text, and letter case does not matter. */
export type ColumnMap = Partial<Record<ColumnRole, readonly string[]>>;
/** Column numbers by role, in the order of their values. */
export type Roles = ReadonlyMap<Role, readonly number[]>;

const OBSERVATION = '(obs|observations?|states?)';
const ACTION = 'act(ion)?s?';
const MORE = '(_|\\d|$)';
/** The first that fits decides. Names are in snake case by then. */
const PATTERNS: readonly (readonly [Role | undefined, string])[] = [
  ...EXTRAS.map((name) => [name, `${name}(_\\d+)?$`] as const),
  // What logs keep beside an action, and what RLlib keeps of a recurrent network.
  [undefined, `${ACTION}_(masks?|probs?|log_?p[a-z]*|dist|names?)${MORE}|state_(in|out)${MORE}`],
  ['next-observation', `((next|new)_${OBSERVATION}|${OBSERVATION}_next)${MORE}`],
  ['observation', OBSERVATION + MORE],
  ['continuous-action', `(${ACTION}_continuous|continuous_${ACTION})${MORE}`],
  ['discrete-action', `(${ACTION}_discrete|discrete_${ACTION})${MORE}`],
  ['action', ACTION + MORE],
  ['reward', 'rew(ard)?s?$'],
  ['terminated', 'terminat(ed|ion)s?$|terminals?$'],
  ['truncated', 'truncat(ed|ion)s?$|timeouts?$|max_step_reached$|interrupted$'],
  ['done', '(is_)?dones?$'],
  ['episode', '(episodes?|eps?)(_id|_index|_number)?$'],
  ['episode-start', 'episode_starts?$|is_first$'],
  ['step', '(time_?)?step$|t$'],
  ['agent', 'agent(_id)?$'],
];
const MATCHERS = PATTERNS.map(([role, pattern]) => [role, new RegExp(`^(${pattern})`)] as const);
const NUMBERED = /^(.*?)[\s._[]*(\d+)\]?$/;

export function roleOf(name: string): Role | undefined {
  const words = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1_$2').match(/[\p{L}\p{N}]+/gu) ?? [];
  const plain = words.join('_').toLowerCase();
  return MATCHERS.find(([, matcher]) => matcher.test(plain))?.[0];
}

export function assignRoles(columns: readonly Column[], map: ColumnMap = {}): Roles {
  const roles = new Map<Role, number[]>();
  const taken = new Set<number>();
  // Ignored columns go first, so that a pattern for another role passes over them.
  const { ignore = [], ...given } = map;
  const take = (patterns: readonly string[]): number[] =>
    patterns
      .flatMap((pattern) => matching(columns, pattern))
      .filter((index) => taken.size < taken.add(index).size);
  take(ignore);
  for (const [role, patterns] of Object.entries(given)) roles.set(role as Role, take(patterns));

  const isSettled = (role: Role): boolean =>
    Object.keys(given).some((other) => kindOf(other) === kindOf(role));
  const rest = columns.flatMap(({ name }, index) => {
    const role = roleOf(name);
    return role && !taken.has(index) && !isSettled(role) ? { role, index } : [];
  });
  for (const group of groupBy(rest, ({ role }) => role)) {
    const indexes = group.map(({ index }) => index);
    roles.set(group[0]!.role, inNumberOrder(columns, indexes));
  }
  return roles;
}

/** A column's name without the number that it has among its kind: "obs" for "obs[3]". */
export function stemOf({ name, shape }: Column): string {
  return shape.length > 0 ? name : (NUMBERED.exec(name)?.[1] ?? name);
}

export function namesOf(columns: readonly Column[], most = 12): string {
  return listed(
    columns.map(({ name }) => `"${name}"`),
    most,
  );
}

function kindOf(role: string): string {
  return role.endsWith('action') ? 'action' : role;
}

function matching(columns: readonly Column[], pattern: string): number[] {
  const pieces = pattern.trim().toLowerCase().split('*');
  const found = columns.flatMap(({ name }, index) =>
    fits(name.toLowerCase(), pieces) ? index : [],
  );
  if (found.length > 0) return inNumberOrder(columns, found);
  throw badTable(`No column is called "${pattern}".`, `Its columns are ${namesOf(columns)}.`);
}

/** Whether `name` is the pieces in order, with any text between them. */
function fits(name: string, [first = '', ...rest]: readonly string[]): boolean {
  const last = rest.pop();
  if (last === undefined) return name === first;
  let end = first.length;
  for (const piece of rest) {
    const start = name.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return name.startsWith(first) && name.endsWith(last) && end <= name.length - last.length;
}

/**
 * Puts "obs_2" before "obs_10", wherever a sort of the headings left them. Columns of several
 * stems, such as x0, y0, x1, y1, keep the places that their stem has in the file.
 */
function inNumberOrder(columns: readonly Column[], indexes: readonly number[]): number[] {
  const stem = (index: number): string => stemOf(columns[index]!);
  const number = (index: number): number => Number(NUMBERED.exec(columns[index]!.name)?.[2] ?? 0);
  const queues = new Map(
    groupBy(indexes, stem).map((group) => [
      stem(group[0]!),
      group.sort((a, b) => number(b) - number(a)),
    ]),
  );
  return indexes.map((index) => queues.get(stem(index))!.pop()!);
}
