// Rules for single values.
import type { Severity } from '../../doctor/check.ts';
import { nameOf, type Content, type Setting } from '../yaml/setting.ts';
import type { ConfigCode, Problems } from './findings.ts';
import { setTo } from './fixes.ts';
import { nearest } from './nearest.ts';

export interface Rule {
  check(setting: Setting, context: RuleContext): void;
  /** For a section, the keys that it knows. */
  readonly fields?: Readonly<Record<string, Rule>>;
}

export interface RuleContext {
  readonly problems: Problems;
  /** Where to look for the right home of a misplaced key. */
  readonly scope: { readonly rule: Rule; readonly setting: Setting };
}

export interface Limit {
  readonly holds: (value: number) => boolean;
  readonly severity: Severity;
  readonly code: ConfigCode;
  /** Follows "batch_size is 0". */
  readonly complaint: string;
}

/** How a trainer gets a number from a value: as it is, or through one of Python's conversions. */
export type Cast = 'none' | 'int' | 'float' | 'int-of-float';

const PYTHON_INT = /^\s*[-+]?\d+(_\d+)*\s*$/;
const PYTHON_FLOAT = /^\s*[-+]?(\d+(_\d+)*(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i;
const GROUPED = /^[1-9]\d{0,2}([, ]\d{3})+$/;

/** The number that the trainer ends up with, if it gets one. */
export function numberOf(setting: Setting | undefined, cast: Cast): number | undefined {
  if (!setting) return undefined;
  const { type, value } = setting;
  const isNumeral =
    type === 'str' && cast !== 'none' && (cast === 'int' ? PYTHON_INT : PYTHON_FLOAT).test(value);
  if (!isNumeral && type !== 'int' && type !== 'float' && type !== 'bool') return undefined;
  const number = Number(typeof value === 'string' ? value.replaceAll('_', '') : value);
  if (cast === 'none' || cast === 'float') return number;
  return Number.isFinite(number) ? Math.trunc(number) : undefined;
}

/** Python's `bool`, to which any text is true. */
export function isTruthy(setting: Content | undefined): boolean {
  if (setting?.type === 'map') return setting.value.size > 0;
  return setting?.type === 'list' ? setting.value.length > 0 : Boolean(setting?.value);
}

export function shown(setting: Setting): string {
  if (setting.type === 'map') return 'a section';
  if (setting.type === 'list') return 'a list';
  if (setting.type === 'null') return 'empty';
  return setting.type === 'str'
    ? `the text ${JSON.stringify(setting.value.slice(0, 80))}`
    : setting.text;
}

export function must(holds: Limit['holds'], need: string): Limit {
  return { holds, severity: 'error', code: 'out-of-range', complaint: `, and must be ${need}.` };
}

export function should(holds: Limit['holds'], need: string): Limit {
  const complaint = `. The trainer takes that, but it only makes sense ${need}.`;
  return { holds, severity: 'warning', code: 'out-of-range', complaint };
}

export function learnsIf(holds: Limit['holds'], otherwise: string): Limit {
  return { holds, severity: 'warning', code: 'never-learns', complaint: `, so ${otherwise}.` };
}

export const POSITIVE = must((value) => value > 0, 'above 0');
export const NOT_NEGATIVE = must((value) => value >= 0, '0 or more');
export const A_SHARE = should((value) => value >= 0 && value <= 1, 'from 0 to 1');
export const A_WEIGHT = should((value) => value >= 0, 'at 0 or more');
export const LEARNING_RATE = [
  NOT_NEGATIVE,
  learnsIf((value) => value > 0, 'no update changes the network; the usual value is 0.0003'),
  should((value) => value < 0.1, 'far below 1, such as 0.0003'),
];

export const someText: Rule = {
  check(setting, { problems }) {
    if (setting.type === 'str') return;
    problems.add(
      'error',
      'wrong-type',
      setting,
      `${nameOf(setting)} is ${shown(setting)}, but the trainer needs text. Write it in quotes.`,
    );
  },
};

export const anything: Rule = { check: () => undefined };

/** Of `limits`, the first that fails is reported. */
export function number(cast: Cast, ...limits: readonly Limit[]): Rule {
  const isWhole = cast.startsWith('int');
  return {
    check(setting, { problems }) {
      const value = numberOf(setting, cast);
      if (value === undefined) {
        reportNoNumber(setting, isWhole, problems);
        return;
      }
      const subject = `${nameOf(setting)} is ${value}`;
      const broken = limits.find(({ holds }) => !holds(value));
      if (broken) problems.add(broken.severity, broken.code, setting, subject + broken.complaint);
      else if (isMisread(setting, value)) {
        const message = `${nameOf(setting)} is written as ${shown(setting)}, which the trainer reads as ${value}. Write a plain number.`;
        problems.add('warning', 'wrong-type', setting, message);
      }
    },
  };
}

/** A whole number that the trainer uses as it is, so that `64.0` will not do. */
export function count(...limits: readonly Limit[]): Rule {
  return {
    check(setting, context) {
      if (setting.type === 'int') number('int', ...limits).check(setting, context);
      else reportNoNumber(setting, true, context.problems);
    },
  };
}

function isMisread(setting: Setting, value: number): boolean {
  if (setting.type === 'bool') return true;
  if (setting.type !== 'int' && setting.type !== 'float') return false;
  return Number(setting.text.replaceAll('_', '')) !== value;
}

function reportNoNumber(setting: Setting, isWhole: boolean, problems: Problems): void {
  const text = setting.type === 'str' ? setting.value : '';
  // "1,000" is a thousand only where it cannot be a decimal.
  const meant =
    isWhole && GROUPED.test(text) ? Number(text.replace(/\D/g, '')) : numberOf(setting, 'float');
  const isClear = meant !== undefined && (!isWhole || Number.isSafeInteger(meant));
  const why =
    /\de/i.test(text) && isClear
      ? ' YAML 1.1 reads an exponent as a number only with a dot and a sign.'
      : '';
  const next = isClear
    ? `Write ${meant}.`
    : `Write ${isWhole ? 'digits only' : 'digits, with a dot for decimals'}.`;
  const message = `${nameOf(setting)} is ${shown(setting)}, but the trainer needs a ${isWhole ? 'whole ' : ''}number.${why} ${next}`;
  problems.add(
    'error',
    'wrong-type',
    setting,
    message,
    isClear ? setTo(setting.path, meant) : undefined,
  );
}

export const flag: Rule = {
  check(setting, { problems }) {
    if (setting.type === 'bool' || setting.value === 0 || setting.value === 1) return;
    const word = setting.type === 'str' ? setting.value : '';
    const meant = /^(false|no?|off|0|none)$/i.test(word)
      ? false
      : /^(true|y|yes|on|1)$/i.test(word) || undefined;
    const message = `${nameOf(setting)} is ${shown(setting)}, which the trainer takes as ${String(isTruthy(setting))}. Write true or false, without quotes.`;
    problems.add(
      'warning',
      'wrong-type',
      setting,
      message,
      meant === undefined ? undefined : setTo(setting.path, meant),
    );
  },
};

/** `unknown` is what it means for a value to be neither a choice nor a slip for one. */
export function oneOf(choices: readonly string[], unknown: Severity = 'error', advice = ''): Rule {
  return {
    check(setting, { problems }) {
      if (setting.type === 'str' && choices.includes(setting.value)) return;
      const word = setting.type === 'null' ? 'none' : 'text' in setting ? setting.text : '';
      const meant = nearest(word, choices);
      const message = `${nameOf(setting)} is ${shown(setting)}. The trainer knows ${choices.join(', ')}.${meant ? '' : advice}`;
      const severity = meant || setting.type !== 'str' ? 'error' : unknown;
      problems.add(
        severity,
        'unknown-choice',
        setting,
        message,
        meant ? setTo(setting.path, meant) : undefined,
      );
    },
  };
}

/** Lets an empty value through. */
export function optional(rule: Rule): Rule {
  return {
    ...rule,
    check(setting, context) {
      if (setting.type !== 'null') rule.check(setting, context);
    },
  };
}
