import { createHash } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { groupBy, largestFirst } from '../../demo/group-by.ts';
import type { BehaviorSpec } from '../../demo/model.ts';
import { withoutTeam } from '../../demo/spec.ts';
import type { BatchContext } from '../../library/batch.ts';
import { valueOf } from '../../library/jobs.ts';
import { OutputFolder } from '../../library/output-folder.ts';
import { NamePool, safeName } from '../../library/paths.ts';
import { failedRewrite } from '../../library/rewrite.ts';
import type { Source } from '../../library/sources.ts';
import {
  Staging,
  unplaced,
  usableOf,
  type BatchReport,
  type FileOutcome,
  type Staged,
  type WriteRequest,
} from '../../library/staging.ts';
import type { DatasetFormat } from '../names.ts';
import { DatasetFolder } from './dataset-folder.ts';

const TRUE_UNITS = { actionScale: 1, isExport: true };

export interface DatasetRequest extends WriteRequest {
  readonly format: DatasetFormat;
}

export interface DatasetSummary {
  readonly name: string;
  /** What to give the loader. */
  readonly path: string;
  /** The Python that opens it. */
  readonly loader: string;
  readonly episodes: number;
  readonly steps: number;
  /** How many values the recorder never stored. */
  readonly standIns: { readonly observations: number; readonly rewards: number };
  readonly notes: readonly string[];
}

export interface DatasetReport extends BatchReport {
  readonly datasets: readonly DatasetSummary[];
}

export interface DatasetContext extends BatchContext {
  /** Called before the dataset is written. */
  readonly onPlanned?: (dataset: DatasetSummary) => void;
}

/** Repaired demos that make one dataset. */
interface Group {
  readonly name: string;
  readonly spec: BehaviorSpec;
  readonly members: readonly Staged[];
  /** What the ledger calls their sources. */
  readonly parts: string[];
}

/** Makes `out` hold, in this format, exactly these sources: a dataset for each behaviour and spec. */
export function exportDatasets(
  sources: readonly Source[],
  request: DatasetRequest,
  context: DatasetContext,
): Promise<DatasetReport> {
  return withStaging(sources, request, async (staging, out) => {
    const staged = (await staging.stageAll(sources, TRUE_UNITS, context)) ?? [];
    const folder = new DatasetFolder(out, request.format, staging.lostSources(staged));
    const groups = planGroups(staged, staging);
    const outcomes = new Map<Source, FileOutcome>();
    const datasets: DatasetSummary[] = [];
    for (const group of groups) {
      try {
        const { summary, ...placed } = await exportGroup(group, folder, request, context);
        datasets.push(summary);
        for (const item of group.members) {
          outcomes.set(item.source, { path: item.source.path, ...placed, ...item.result });
        }
      } catch (error) {
        if (context.signal?.aborted) break;
        for (const item of group.members) {
          outcomes.set(
            item.source,
            unplaced({ ...item, result: failedRewrite(error, item.result) }),
          );
        }
      }
    }
    const wasCancelled = context.signal?.aborted ?? false;
    if (!request.dryRun && !wasCancelled && datasets.length > 0) {
      await folder.retireAllBut(groups.map(({ name }) => name));
    }
    const files = staged.flatMap(
      (item) => outcomes.get(item.source) ?? (wasCancelled ? [] : unplaced(item)),
    );
    return { out: out.path, files, notes: folder.notes, datasets, wasCancelled };
  });
}

/** What a format can hold shows only in the repaired demos, so a dry run makes them elsewhere. */
async function withStaging<Result>(
  sources: readonly Source[],
  request: DatasetRequest,
  use: (staging: Staging, out: OutputFolder) => Promise<Result>,
): Promise<Result> {
  if (!request.dryRun) {
    return Staging.run(request.format, sources, request, (staging) => use(staging, staging.folder));
  }
  const out = await OutputFolder.open(request.out, []);
  const elsewhere = await mkdtemp(join(tmpdir(), 'retake-'));
  try {
    const rehearsal = { ...request, out: elsewhere, dryRun: false };
    return await Staging.run(request.format, sources, rehearsal, (staging) => use(staging, out));
  } finally {
    await rm(elsewhere, { recursive: true, force: true });
  }
}

function planGroups(staged: readonly Staged[], staging: Staging): Group[] {
  const groups = groupBy(usableOf(staged), ({ spec: { name, sensors, actions } }) =>
    JSON.stringify([
      withoutTeam(name),
      sensors.map(({ shape, encoding, channelMapping }) => [shape, encoding, channelMapping]),
      actions.continuous,
      actions.branches,
    ]),
  );
  const names = new NamePool();
  return largestFirst(groups).map((members) => {
    const { spec } = members[0]!;
    const name = names.claim(safeName(withoutTeam(spec.name)));
    return { name, spec, members, parts: members.map(({ source }) => staging.keyOf(source)) };
  });
}

async function exportGroup(
  { name, spec, members, parts }: Group,
  folder: DatasetFolder,
  { format, dryRun }: DatasetRequest,
  { runner, signal, onPlanned }: DatasetContext,
): Promise<Pick<FileOutcome, 'status' | 'output'> & { summary: DatasetSummary }> {
  const paths = members.map(({ scratchPath }) => scratchPath!);
  const job = { format, name, spec, paths, out: folder.out.path };
  const { profile, entry, keyFile, loader, notes } = valueOf(
    await runner.run('planDataset', job, signal),
  );
  await folder.out.assertFree(keyFile);
  const summary = {
    name,
    path: join(job.out, entry),
    loader,
    episodes: profile.episodeLengths.length,
    steps: profile.steps,
    standIns: { observations: profile.missingObservations, rewards: profile.missingRewards },
    notes,
  };
  onPlanned?.(summary);

  const ingredients = members.map(({ source, recipe }) => [source.realPath, recipe]);
  const recipe = createHash('sha256').update(JSON.stringify(ingredients)).digest('hex');
  const edition = { name, keyFile, recipe, parts };
  if (await folder.holds(edition)) return { summary, output: entry, status: 'up-to-date' };
  if (dryRun) return { summary, output: entry, status: 'planned' };

  const scratchPath = folder.out.scratchPath();
  const files = valueOf(await runner.run('writeDataset', { ...job, profile, scratchPath }, signal));
  await folder.publish(edition, files, signal);
  return { summary, output: entry, status: 'written' };
}
