import Table from 'cli-table3';
import type { BatchReport, FileOutcome } from '../../service/types.ts';
import { counted, hasOpenError } from '../../service/vocabulary.ts';
import {
  failIf,
  plain,
  print,
  printAside,
  printFinding,
  printHeading,
  printJson,
} from './terminal.ts';

/** The table's layout takes time by the square of its rows; the saved report has them all. */
const MAX_TABLE_ROWS = 300;

/** Prints the outcome of a repair or an export, and sets the exit code by it. */
export function printBatch(report: BatchReport, asJson = false): void {
  const { files, notes, wasCancelled } = report;
  failIf(wasCancelled || files.some(hasOpenError));
  if (wasCancelled) printAside('Cancelled. Run it again to do the rest.');
  if (asJson) {
    printJson(report);
    return;
  }
  if (files.length > 0 && files.length <= MAX_TABLE_ROWS) print(beforeAndAfter(files));
  for (const { path, findings } of files) {
    const shown = findings.filter(
      ({ severity, applied, fixable }) => !applied && !fixable && severity !== 'note',
    );
    if (shown.length > 0) printHeading(path);
    shown.forEach(printFinding);
  }
  for (const note of notes) print(plain(note));
  const statuses = [...new Set(files.map(({ status }) => status))].sort().reverse();
  const tally = statuses.map(
    (status) => `${files.filter((file) => file.status === status).length} ${status}`,
  );
  print(`${counted(files.length, 'file')}: ${tally.join(', ')}.`);
}

function beforeAndAfter(files: readonly FileOutcome[]): string {
  const table = new Table({
    head: ['File', 'Steps before', 'Steps after', 'Lost or cut', 'Fixed', 'Result'],
    colAligns: ['left', 'right', 'right'],
    style: { head: [], border: [], compact: true },
  });
  for (const { path, output, status, before, after, lost, findings } of files) {
    const losses = [
      lost.steps > 0 && counted(lost.steps, 'step'),
      lost.bytes > 0 && counted(lost.bytes, 'byte'),
    ];
    const fixed = findings.filter(({ applied }) => applied).map(({ code }) => code);
    table.push([
      plain(output ?? path),
      before?.steps ?? '',
      after?.steps ?? '',
      losses.filter(Boolean).join('\n'),
      fixed.join('\n'),
      status,
    ]);
  }
  return table.toString();
}
