import { explain } from '../demo/errors.ts';
import type { Range, Ranges } from '../demo/ranges.ts';
import type { Diagnosis, Severity } from './check.ts';
import { isFindingCode, TITLES, type ChoiceId, type FindingCode } from './codes.ts';

/** Enough to mark a timeline and to jump to, without flooding a report. */
const MAX_RANGES = 200;

/** A diagnosis as plain data, for people and scripts. */
export interface Finding {
  readonly code: FindingCode;
  readonly severity: Severity;
  readonly title: string;
  readonly message: string;
  /** Whether a repair mends it unasked. */
  readonly fixable: boolean;
  /** What that repair does. */
  readonly fix?: string;
  /** Positions on the replay's timeline. */
  readonly steps: readonly Range[];
  readonly choices: readonly { readonly id: ChoiceId; readonly label: string }[];
}

export interface TreatedFinding extends Finding {
  /** What was done about it, if anything. */
  readonly applied?: string;
}

export function toFinding({ code, severity, message, frames, fix, choices }: Diagnosis): Finding {
  return {
    code,
    severity,
    title: TITLES[code],
    message,
    fixable: fix !== undefined,
    ...(fix && { fix: fix.label }),
    steps: firstOf(frames ?? []),
    choices: Object.entries(choices ?? {}).map(([id, { label }]) => ({
      id: id as ChoiceId,
      label,
    })),
  };
}

function firstOf(ranges: Ranges): Range[] {
  const first: Range[] = [];
  for (const range of ranges) if (first.push(range) === MAX_RANGES) break;
  return first;
}

export function failureFinding(error: unknown): Finding {
  const { code, message } = explain(error);
  return toFinding({
    code: isFindingCode(code) ? code : 'internal-error',
    severity: 'error',
    message,
  });
}

export function hasError(findings: readonly { readonly severity: Severity }[]): boolean {
  return findings.some(({ severity }) => severity === 'error');
}

const hasOpen =
  (wanted: Severity) =>
  ({ findings }: { findings: readonly TreatedFinding[] }): boolean =>
    findings.some(({ severity, applied }) => severity === wanted && !applied);

export const hasOpenError = hasOpen('error');
export const hasOpenWarning = hasOpen('warning');

export function bySeverity(a: { severity: Severity }, b: { severity: Severity }): number {
  const order = ['error', 'warning', 'note'];
  return order.indexOf(a.severity) - order.indexOf(b.severity);
}
