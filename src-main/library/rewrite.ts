import { basename } from 'node:path';
import type { ByteSink } from '../demo/byte-source.ts';
import { withFileSink, withFileSource } from '../demo/file.ts';
import type { BehaviorSpec } from '../demo/model.ts';
import { DemoWriter, type Totals } from '../demo/writer.ts';
import { lostBytes, lostRecords } from '../doctor/checks/damage.ts';
import { examine, type DoctorOptions } from '../doctor/examine.ts';
import {
  bySeverity,
  failureFinding,
  hasOpenError,
  toFinding,
  type TreatedFinding,
} from '../doctor/finding.ts';
import { chosenFix, stampFor } from '../doctor/treat.ts';
import { editedRecording, type EditOptions } from '../edit/edited-recording.ts';
import { summarize, type DemoSummary } from './report.ts';

export interface RewriteOptions extends DoctorOptions, EditOptions {
  readonly actionScale: number;
  /** An export takes no file that still has an error; a repair writes what it can. */
  readonly isExport: boolean;
}

export interface Rewrite {
  readonly before?: DemoSummary;
  /** Absent if no file came of it. */
  readonly after?: Totals & { readonly spec: BehaviorSpec };
  /** To damage, and to steps that were dropped. */
  readonly lost: { readonly bytes: number; readonly steps: number };
  readonly findings: readonly TreatedFinding[];
}

const NOTHING_LOST = { bytes: 0, steps: 0 };
const DISCARD: ByteSink = { write: () => undefined };

export function failedRewrite(error: unknown, earlier?: Rewrite): Rewrite {
  const untreated = earlier?.findings.map((finding) => ({ ...finding, applied: undefined })) ?? [];
  const findings = [failureFinding(error), ...untreated];
  return { before: earlier?.before, lost: NOTHING_LOST, findings };
}

/** Repairs one file into a new one. Without `outputPath` it only says what would come of that. */
export function rewrite(
  path: string,
  outputPath: string | undefined,
  options: RewriteOptions,
): Rewrite {
  return withFileSource(path, (source) => {
    const examination = examine(source, options);
    const { survey, diagnoses } = examination;
    const before = summarize(examination);
    const recording = editedRecording(source, examination, options);
    const treated = diagnoses.map((diagnosis) => ({
      ...toFinding(diagnosis),
      applied:
        chosenFix(diagnosis, options.choices)?.label ??
        (recording.cutsOut(diagnosis) ? 'Cut those steps, by your edits' : undefined),
    }));
    const findings = [...treated, ...recording.findings].sort(bySeverity);
    if (before.steps === 0 || (options.isExport && hasOpenError({ findings }))) {
      return { before, lost: NOTHING_LOST, findings };
    }

    const { spec, chunks } = recording;
    const scale = spec.actionCounts.continuous > 0 ? options.actionScale : 1;
    const stamp = stampFor(survey, basename(path), scale);
    const write = (sink: ByteSink): Totals => {
      const writer = new DemoWriter(sink, spec, stamp, survey.preamble.header?.name ?? '');
      for (const chunk of chunks) writer.write(chunk);
      return writer.close();
    };
    const totals = outputPath ? withFileSink(outputPath, write) : write(DISCARD);
    const dropped = before.steps - totals.steps;
    const lost = { bytes: lostBytes(survey), steps: lostRecords(survey).count + dropped };
    if (totals.steps > 0) return { before, after: { ...totals, spec }, lost, findings };

    const isChosen =
      recording.findings.length > 0 ||
      diagnoses.some((diagnosis) => chosenFix(diagnosis, options.choices) !== diagnosis.fix);
    const nothingLeft = toFinding({
      code: 'no-steps',
      severity: isChosen ? 'note' : 'error',
      message: `Every step was dropped, so no file was written.${isChosen ? '' : ' Record it again.'}`,
    });
    return { before, lost, findings: [nothingLeft, ...findings] };
  });
}
