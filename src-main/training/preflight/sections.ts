// Rules for sections and lists.
import { move } from '../yaml/edit.ts';
import { at, childrenOf, nameOf, type Path, type Setting } from '../yaml/setting.ts';
import type { Fix } from './findings.ts';
import { removal, renameTo } from './fixes.ts';
import { nearest } from './nearest.ts';
import { shown, type Rule, type RuleContext } from './values.ts';

/** What is known of a key that a section does not take. */
export interface Stray {
  /** The key that took its place. */
  readonly successor?: string;
  readonly advice?: string;
  /** Whether nothing is lost by removing it. */
  readonly isSpare?: boolean;
}

export interface SectionOptions {
  /**
   * What becomes of a key that the section does not know. Where others' code may read keys of its
   * own (`open`), only likely slips are reported.
   */
  readonly unknownKeys: 'refused' | 'ignored' | 'open';
  readonly required?: readonly string[];
  readonly strays?: Readonly<Record<string, Stray>>;
}

/** Sections that can be added without turning anything on or off. */
const INERT_SECTIONS = new Set([
  'hyperparameters',
  'network_settings',
  'env_settings',
  'engine_settings',
  'checkpoint_settings',
]);

export function section(fields: Readonly<Record<string, Rule>>, options: SectionOptions): Rule {
  const { required = [] } = options;
  const rules = new Map(Object.entries(fields));
  return {
    fields,
    check(setting, context) {
      if (!isA('map', setting, context)) return;
      const absent = [...rules.keys()].filter((key) => !at(setting, key));
      const explained = childrenOf(setting).map((child) => {
        const rule = rules.get(nameOf(child));
        rule?.check(child, context);
        return rule ? undefined : reportStray(child, absent, { ...options, rules }, context);
      });
      for (const key of required.filter(
        (name) => absent.includes(name) && !explained.includes(name),
      )) {
        const message = `${nameOf(setting)} has no ${key}, and the trainer has no default for it. Add it.`;
        context.problems.add('error', 'missing-key', setting, message);
      }
    },
  };
}

/** A list, or a section whose keys are the user's own names. */
export function each(type: 'list' | 'map', rule: Rule): Rule {
  return {
    check(setting, context) {
      if (isA(type, setting, context))
        for (const child of childrenOf(setting)) rule.check(child, context);
    },
  };
}

/** A rule that depends on what the setting holds. */
export function depending(choose: (setting: Setting) => Rule): Rule {
  return { check: (setting, context) => choose(setting).check(setting, context) };
}

function isA(type: 'list' | 'map', setting: Setting, { problems }: RuleContext): boolean {
  if (setting.type === type) return true;
  const need =
    type === 'map'
      ? 'a section. Indent its keys under it, or write {} for the defaults'
      : 'a list, such as [1, 2]';
  problems.add(
    'error',
    'wrong-type',
    setting,
    `${nameOf(setting)} is ${shown(setting)}, but the trainer needs ${need}.`,
  );
  return false;
}

/** Returns the key that was probably meant. */
function reportStray(
  setting: Setting,
  absent: readonly string[],
  { unknownKeys, required = [], strays = {}, rules }: SectionOptions & { rules: Map<string, Rule> },
  { problems, scope }: RuleContext,
): string | undefined {
  const name = nameOf(setting);
  const stray = Object.hasOwn(strays, name) ? strays[name] : undefined;
  const home = stray || unknownKeys === 'open' ? undefined : homeOf(name, scope.rule);
  const meant =
    stray || home
      ? stray?.successor
      : nearest(name, unknownKeys === 'open' ? absent : rules.keys());
  if (unknownKeys === 'open' && !stray && !meant) return undefined;

  const isVacant = meant !== undefined && absent.includes(meant);
  const isFatal = unknownKeys === 'refused' || (isVacant && required.includes(meant));
  const where = setting.path.length > 1 ? `in ${setting.path.at(-2)!}` : 'at the top level';
  const fate = `The trainer ${unknownKeys === 'refused' ? 'refuses' : 'silently ignores'} "${name}" ${where}${isFatal && unknownKeys !== 'refused' ? `, and stops for want of ${meant!}` : ''}.`;
  const severity = isFatal ? 'error' : 'warning';
  const renaming = isVacant ? renameTo(setting, meant) : undefined;
  if (stray) {
    const advice = stray.advice ?? `It is now called ${meant!}.`;
    problems.add(
      severity,
      'retired-key',
      setting,
      `${fate} ${advice}`,
      stray.isSpare ? removal(setting) : renaming,
    );
  } else if (home) {
    const place =
      home.length > 0 ? `in ${home.join('.')}` : `directly under ${nameOf(scope.setting)}`;
    problems.add(
      severity,
      'misplaced-key',
      setting,
      `${fate} It belongs ${place}.`,
      moving(setting, home, scope.setting),
    );
  } else {
    const advice = meant ? `Did you mean "${meant}"?` : `It knows ${[...rules.keys()].join(', ')}.`;
    problems.add(severity, 'unknown-key', setting, `${fate} ${advice}`, renaming);
  }
  return meant;
}

/** The shallowest section that knows `key`. */
function homeOf(key: string, root: Rule): Path | undefined {
  const queue = [{ rule: root, path: [] as Path }];
  for (const { rule, path } of queue) {
    const fields = Object.entries(rule.fields ?? {});
    if (fields.some(([name]) => name === key)) return path;
    queue.push(...fields.map(([name, child]) => ({ rule: child, path: [...path, name] })));
  }
  return undefined;
}

function moving(setting: Setting, home: Path, scope: Setting): Fix | undefined {
  const destination = at(scope, ...home);
  const isReady = destination
    ? destination.type === 'map'
    : home.length === 1 && INERT_SECTIONS.has(home[0]!);
  const isInScope = scope.path.every((key, depth) => setting.path[depth] === key);
  if (!isReady || !isInScope || at(destination, nameOf(setting))) return undefined;
  const label = `Move ${nameOf(setting)} to ${home.at(-1) ?? nameOf(scope)}`;
  return { label, edit: move(setting.path, [...scope.path, ...home]) };
}
