// Whether a behaviour can learn from the demos that it is given.
import { basename } from 'node:path';
import { groupBy, largestFirst } from '../../demo/group-by.ts';
import type { BehaviorSpec } from '../../demo/model.ts';
import { layoutOf, specDifferences, specKey } from '../../demo/spec.ts';
import { counted, listed } from '../../demo/words.ts';
import type { FindingCode } from '../../doctor/codes.ts';
import type { Finding } from '../../doctor/finding.ts';
import type { DemoSummary, FileReport } from '../../library/report.ts';
import type { Problems, Subject } from '../preflight/findings.ts';
import { isTruthy } from '../preflight/values.ts';
import { actionScaleFor } from '../trainers.ts';
import { at } from '../yaml/setting.ts';
import type { Behavior } from './behavior.ts';

/** Demos that the trainer reads as one. */
export interface DemoSet {
  readonly subject: Subject;
  readonly reports: readonly FileReport[];
}

type Readable = FileReport & { readonly summary: DemoSummary; readonly steps: number };

/** The loader passes over these in a folder, as long as another file has records. */
const HOLLOW: readonly FindingCode[] = ['empty-file', 'header-only', 'no-records', 'no-steps'];
/** Warnings of the doctor that bear on what is learned, beyond those with a check of their own here. */
const SPOILING: readonly FindingCode[] = [
  'unclosed-file',
  'zero-actions',
  'continuous-out-of-range',
  'black-camera',
  'frozen-camera',
];

/** Reports what is wrong with the files themselves, and returns the spec that most of them have. */
export function checkDemoSet(demos: DemoSet, problems: Problems): BehaviorSpec | undefined {
  const { subject, reports } = demos;
  const readable = withSteps(demos);
  const faults = reports.flatMap((report) =>
    report.findings
      .filter((finding) => bearsOnTraining(finding, report))
      .map((finding) => ({
        report,
        finding,
        isFatal: stopsTrainer(finding, report, readable.length > 0),
      })),
  );
  for (const group of groupBy(
    faults,
    ({ finding, isFatal }) => `${finding.code} ${String(isFatal)}`,
  )) {
    const { report, finding, isFatal } = group[0]!;
    const others =
      group.length > 1
        ? ` The same goes for ${names(group.slice(1).map((fault) => fault.report))}.`
        : '';
    const message = `"${report.path}": ${finding.message}${finding.fixable ? ' An export mends that.' : ''}${others}`;
    problems.add(
      isFatal ? 'error' : 'warning',
      isFatal ? 'demo-unusable' : 'demo-fault',
      subject,
      message,
    );
  }

  const [most, ...rest] = largestFirst(groupBy(readable, ({ summary }) => specKey(summary.spec)));
  const spec = most?.[0]?.summary.spec;
  for (const odd of rest) {
    const differences = specDifferences(odd[0]!.summary.spec, spec!).join('; ');
    const message = `The trainer reads a folder as one demo, but ${names(odd)} and ${names(most!)} differ: ${differences}. Keep each kind in a folder of its own, as an export does.`;
    problems.add('error', 'mixed-specs', subject, message);
  }
  return spec;
}

/** Reports what keeps this behaviour's settings from getting the most out of the demos. */
export function checkDemoUse(behavior: Behavior, demos: DemoSet, problems: Problems): void {
  const readable = withSteps(demos);
  if (readable.length === 0) return;
  checkLength(behavior, readable, demos.subject, problems);
  const { cloning, gail, trainer } = behavior;
  // GAIL that is blind to actions is not misled by them.
  if (gail && !cloning && !isTruthy(at(gail, 'use_actions'))) return;

  const late = readable.filter(({ findings }) =>
    findings.some(({ code }) => code === 'late-actions'),
  );
  if (late.length > 0) {
    const message = `In ${names(late)} each observation is stored beside the previous action, so the agent would learn what you did a step ago. Train on an export ("retake export"), which moves them.`;
    problems.add('warning', 'late-actions', demos.subject, message);
  }
  if (!trainer) return;
  const misfits = readable.filter(
    ({ summary }) =>
      summary.spec.actions.continuous > 0 && summary.actionScale !== actionScaleFor(trainer),
  );
  if (misfits.length === 0) return;
  const effect =
    trainer === 'sac'
      ? 'are stored times 3 for PPO and POCA, which SAC cannot reach'
      : `are stored as played, and ${trainer.toUpperCase()} would play them at a third of their size`;
  const message = `The continuous actions of ${names(misfits)} ${effect}. Export them with --trainer ${trainer}.`;
  problems.add('warning', 'action-scale', demos.subject, message);
}

function checkLength(
  behavior: Behavior,
  demos: readonly Readable[],
  subject: Subject,
  problems: Problems,
): void {
  const total = (key: 'steps' | 'episodes'): number =>
    demos.reduce((sum, { summary }) => sum + summary[key], 0);
  const steps = total('steps');
  const batch = behavior.cloningBatchSize;
  if (steps < batch) {
    const message = `The demos hold ${counted(steps, 'step')}, less than one batch (${batch}). The trainer runs, but has little to go on. Record more.`;
    problems.add('warning', 'demo-too-short', subject, message);
  }
  const length = behavior.sequenceLength?.value ?? 1;
  const typical = Math.ceil(steps / total('episodes'));
  if (behavior.cloning && 2 * typical < length) {
    const message = `Episodes last ${counted(typical, 'step')} on average, and cloning pads each with zeros to sequence_length (${length}), so it learns mostly padding. Lower sequence_length.`;
    problems.add('warning', 'demo-too-short', subject, message);
  }
}

function bearsOnTraining({ code, severity }: Finding, { summary }: FileReport): boolean {
  if (severity === 'error') return true;
  // Only a note to the doctor, but the current trainer cannot load it.
  if (code === 'image-layout') return !!summary && layoutOf(summary.spec) === 'hwc';
  return severity === 'warning' && SPOILING.includes(code);
}

function stopsTrainer(
  { code, severity }: Finding,
  { summary }: FileReport,
  hasOthers: boolean,
): boolean {
  if (HOLLOW.includes(code)) return !hasOthers;
  if (code === 'wrong-header' && summary?.declaredRecords)
    return summary.declaredRecords >= summary.records;
  return severity === 'error' && code !== 'recorded-by-0-14-0';
}

function withSteps({ reports }: DemoSet): Readable[] {
  return reports.flatMap(({ summary, ...report }) =>
    summary?.steps ? { ...report, summary, steps: summary.steps } : [],
  );
}

function names(reports: readonly FileReport[]): string {
  return listed(
    reports.map(({ path }) => `"${basename(path)}"`),
    3,
  );
}
