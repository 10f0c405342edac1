import { exportAsDatasets } from '../../service/commands/datasets.ts';
import type { DatasetRequest, DatasetSummary } from '../../service/types.ts';
import { counted } from '../../service/vocabulary.ts';
import { printBatch } from './batch-output.ts';
import { interruption, plain, print, printAside, showProgress } from './terminal.ts';

/** `retake export` in any format but ML-Agents' own. */
export async function runDatasetExport(
  paths: readonly string[],
  request: DatasetRequest,
  asJson = false,
): Promise<void> {
  const onPlanned = ({ name, steps, episodes, notes }: DatasetSummary): void => {
    const say = asJson ? printAside : print;
    say(`${name}: ${counted(steps, 'step')} in ${counted(episodes, 'episode')}.`);
    for (const note of notes) say(`  ${plain(note)}`);
  };
  const observer = { signal: interruption(), onProgress: showProgress, onPlanned };
  const report = await exportAsDatasets(paths, request, observer);
  printBatch(report, asJson);
  if (asJson || request.dryRun) return;
  for (const { loader } of report.datasets) print(`Open with: ${plain(loader)}`);
}
