import type { Severity } from '../../doctor/check.ts';
import type { Edit } from '../yaml/edit.ts';
import type { Place } from '../yaml/setting.ts';

/** Every code, with its title. Codes are stable; docs/preflight.md explains each. */
export const TITLES = {
  'missing-file': 'File not found',
  'file-access': 'File cannot be used',
  'not-utf8': 'Not UTF-8 text',
  'too-large': 'Too large for a config',
  'not-a-config': 'Not a trainer config',
  'internal-error': 'Unexpected failure',
  'yaml-syntax': 'Not valid YAML',
  'yaml-tab': 'Tab in YAML',
  'yaml-backslash': 'Backslash in double quotes',
  'repeated-key': 'Key is given twice',
  'bad-override': 'Override cannot be applied',
  'bad-reference': 'Reference leads nowhere',

  'unknown-key': 'Unknown key',
  'misplaced-key': 'Key is in the wrong section',
  'retired-key': 'Key is no longer used',
  'missing-key': 'Key is missing',
  'wrong-type': 'Wrong kind of value',
  'unknown-choice': 'Not one of the choices',
  'out-of-range': 'Value is out of range',
  'conflicting-settings': 'Settings conflict',
  'sequence-too-long': 'Sequence is longer than a batch',
  'never-learns': 'Runs, but cannot learn',
  'no-effect': 'Setting has no effect',
  'old-config': 'Old flat format',

  'demo-missing': 'Demo not found',
  'demo-unusable': 'Demo cannot be trained on',
  'demo-fault': 'Demo has a fault',
  'demo-too-short': 'Demo is too short',
  'mixed-specs': 'Demos differ in spec',
  'late-actions': 'Actions are one step late',
  'action-scale': 'Actions are scaled for another trainer',
  'image-too-small': 'Image is too small for the encoder',
  'behavior-name': 'Behaviour name does not match',
  'spec-mismatch': 'Demo does not fit the environment',

  'minibatch-size': 'Batch does not divide into minibatches',
  'sequence-length': 'Sizes do not divide by seq_length',
  'size-unknown': 'Batch size is not in the config',
} as const;

export type ConfigCode = keyof typeof TITLES;

/** Plain data, for people and scripts. */
export interface ConfigFinding {
  readonly code: ConfigCode;
  /** An error stops the trainer. With a warning it runs, but not as its owner meant. */
  readonly severity: Severity;
  readonly title: string;
  readonly message: string;
  /** Counted from 1. */
  readonly line: number;
  /** Set where the line is in a file that the config draws on. */
  readonly file?: string;
  readonly fixable: boolean;
  readonly fix?: string;
}

export interface Fix {
  readonly label: string;
  readonly edit: Edit;
}

export interface Subject {
  readonly place: Pick<Place, 'file' | 'line'>;
  /** Its value was given from outside, so changing the file would not help. */
  readonly isOverride?: boolean;
}

export interface Problem {
  readonly severity: Severity;
  readonly code: ConfigCode;
  readonly subject: Subject;
  readonly message: string;
  readonly fix?: Fix | undefined;
}

/** Collects problems. One that several behaviours inherit from the same line is kept once. */
export class Problems {
  readonly #problems = new Map<string, Problem>();

  get all(): Problem[] {
    return [...this.#problems.values()];
  }

  add(severity: Severity, code: ConfigCode, subject: Subject, message: string, fix?: Fix): void {
    const key = [subject.place.file, subject.place.line, message].join('\n');
    if (!this.#problems.has(key))
      this.#problems.set(key, { severity, code, subject, message, fix });
  }
}

export function isConfigCode(code: string): code is ConfigCode {
  return Object.hasOwn(TITLES, code);
}

export function lineOf(file: string, line = 1): Subject {
  return { place: { file, line } };
}

/** Fixes are made to the config that was given, and never to a file that it draws on. */
export function fixIn(config: string, { subject, fix }: Problem): Fix | undefined {
  return subject.place.file === config && !subject.isOverride ? fix : undefined;
}

export function toConfigFinding(config: string, problem: Problem): ConfigFinding {
  const { code, severity, message, subject } = problem;
  const { file, line } = subject.place;
  const fix = fixIn(config, problem);
  return {
    code,
    severity,
    title: TITLES[code],
    message,
    line,
    ...(file !== config && { file }),
    fixable: fix !== undefined,
    ...(fix && { fix: fix.label }),
  };
}
