import { exportAsDatasets } from '../../service/commands/datasets.ts';
import type { DatasetRequest, DatasetSummary } from '../../service/types.ts';
import { stepsInEpisodes } from '../../service/vocabulary.ts';
import { printBatch } from './batch-output.ts';
import { batchObserver, plain, print, printAside } from './terminal.ts';

/** `retake export` in any format but ML-Agents' own. */
export async function runDatasetExport(
  paths: readonly string[],
  request: DatasetRequest,
  asJson = false,
): Promise<void> {
  const onPlanned = ({ name, steps, episodes, notes }: DatasetSummary): void => {
    const say = asJson ? printAside : print;
    say(`${name}: ${stepsInEpisodes({ steps, episodes })}.`);
    for (const note of notes) say(`  ${plain(note)}`);
  };
  const observer = { ...batchObserver(), onPlanned };
  const report = await exportAsDatasets(paths, request, observer);
  printBatch(report, asJson);
  if (asJson || request.dryRun) return;
  for (const { loader } of report.datasets) print(`Open with: ${plain(loader)}`);
}
