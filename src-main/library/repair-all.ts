import { explain } from '../demo/errors.ts';
import { groupBy } from '../demo/group-by.ts';
import { demoStem } from '../demo/stem.ts';
import { eachSource, type BatchContext } from './batch.ts';
import { layoutNotes } from './layout-notes.ts';
import { NamePool } from './paths.ts';
import { reportAsHtml, reportAsJson } from './report-files.ts';
import type { Source } from './sources.ts';
import { FAITHFUL, Staging, type BatchReport, type WriteRequest } from './staging.ts';

/**
 * Writes a repaired copy of each source, at the same path below `out`. An earlier output whose
 * source is gone stays, since it may now be the only copy.
 */
export function repairAll(
  sources: readonly Source[],
  request: WriteRequest,
  context: BatchContext,
): Promise<BatchReport> {
  return Staging.run('repair', sources, request, async (staging) => {
    const names = outputNames(sources, staging);
    const files = await eachSource(sources, context, async (source) => {
      const name = names.get(source)!;
      const outcome = await staging.place(await staging.stage(source, FAITHFUL, context), name);
      // An earlier copy would keep in training what its owner has now dropped.
      const isStale = outcome.status === 'left-out' && staging.earlierName(source) === name;
      if (isStale && !request.dryRun) await staging.folder.retire(name);
      return outcome;
    });

    const wasCancelled = files.length < sources.length;
    const notes = [...layoutNotes(files), ...staging.notes];
    const report = { out: staging.folder.path, files, notes, wasCancelled };
    if (request.dryRun || !files.some(({ output }) => output)) return report;

    await retireMovedTwins(staging);
    try {
      await staging.folder.commitText('retake-report.json', 'repair', reportAsJson(files));
      await staging.folder.commitText('retake-report.html', 'repair', reportAsHtml(files));
    } catch (error) {
      report.notes.push(`The report was not saved. ${explain(error).message}`);
    }
    return report;
  });
}

/** A source that was moved gets a new output, and a trainer would read the old one beside it. */
async function retireMovedTwins(staging: Staging): Promise<void> {
  for (const twins of groupBy(staging.earlierOutputs, ({ sha256 }) => sha256)) {
    const orphans =
      twins.length > 1 ? twins.filter(({ source = '' }) => staging.isGone(source)) : [];
    if (orphans.length === twins.length) continue;
    for (const { name } of orphans) await staging.folder.retire(name);
  }
}

/** A source keeps the name that it got before, and never takes another source's. */
function outputNames(sources: readonly Source[], staging: Staging): Map<Source, string> {
  const pool = new NamePool();
  for (const { name } of staging.folder.entries) {
    if (!staging.folder.isSource(name)) pool.reserve(name);
  }
  return new Map(
    sources.map((source) => [
      source,
      staging.earlierName(source) ?? pool.claim(demoStem(source.relativePath), '.demo'),
    ]),
  );
}
