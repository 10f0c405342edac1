import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { BehaviorSpec } from '../../src-main/demo/model.ts';
import type { ConfigFinding } from '../../src-main/training/preflight/findings.ts';
import { python } from '../support/outside.ts';

/** What a real trainer did with a config. */
export interface Run {
  outcome: 'refuses' | 'crashes' | 'idles' | 'starts' | 'trains';
  error?: string;
}

export interface Verdict extends Run {
  name: string;
  findings: readonly ConfigFinding[];
}

const ALLOWED = {
  refuses: ['error'],
  crashes: ['error'],
  idles: ['warning'],
  starts: ['warning', 'clean'],
  trains: ['warning', 'clean'],
};

export function judge(script: string, cases: unknown[], folder: string, environment?: string) {
  const list = join(folder, 'cases.json');
  writeFileSync(list, JSON.stringify(cases));
  return python<Run[]>(script, [list], { cwd: folder, environment });
}

/** The stand-in game of judge_mlagents.py. */
export function gameOf({ name, sensors, actions }: BehaviorSpec, steps: number) {
  return { name, shapes: sensors.map(({ shape }) => shape), ...actions, steps };
}

function worstOf({ findings }: Verdict) {
  const worst = findings[0]?.severity;
  return worst === 'error' || worst === 'warning' ? worst : 'clean';
}

/** Prints the table, and fails with each config on which preflight and the trainer differ. */
export function expectAgreement(title: string, verdicts: Verdict[]) {
  const seen = Object.keys(ALLOWED).filter((kind) =>
    verdicts.some(({ outcome }) => outcome === kind),
  );
  const rows = seen.map((outcome) => {
    const worsts = verdicts.filter((verdict) => verdict.outcome === outcome).map(worstOf);
    const counts = ['error', 'warning', 'clean'].map(
      (worst) => worsts.filter((each) => each === worst).length,
    );
    return `| ${outcome} | ${counts.join(' | ')} |`;
  });
  console.log(
    [`${title}: ${verdicts.length} configs`, '| trainer | error | warning | clean |', ...rows].join(
      '\n',
    ),
  );
  const disputed = verdicts
    .filter((verdict) => !ALLOWED[verdict.outcome].includes(worstOf(verdict)))
    .map(
      ({ name, outcome, error, findings }) =>
        `${name} ${outcome} (${error}); preflight: ${findings[0]?.severity} ${findings[0]?.message}`,
    );
  expect(disputed).toEqual([]);
}
