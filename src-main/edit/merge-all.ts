import { basename, dirname } from 'node:path';
import { RetakeError } from '../demo/errors.ts';
import { groupBy, largestFirst } from '../demo/group-by.ts';
import type { BehaviorSpec } from '../demo/model.ts';
import { joiningObstacles, specKey, withLayout, withoutTeam } from '../demo/spec.ts';
import { demoStem } from '../demo/stem.ts';
import { listed } from '../demo/words.ts';
import type { Totals } from '../demo/writer.ts';
import { hasOpenError, toFinding, type Finding } from '../doctor/finding.ts';
import type { BatchContext } from '../library/batch.ts';
import { valueOf } from '../library/jobs.ts';
import { layoutNotes } from '../library/layout-notes.ts';
import { OutputFolder } from '../library/output-folder.ts';
import { realLocation } from '../library/paths.ts';

import type { Source } from '../library/sources.ts';
import {
  FAITHFUL,
  Staging,
  unplaced,
  usableOf,
  type BatchReport,
  type FileOutcome,
  type Staged,
  type UsableStaged,
  type WriteRequest,
} from '../library/staging.ts';
import { describeOperation } from './describe.ts';
import { editListOf } from './edit-list.ts';
import { fitSpec, type SpecFit } from './fit-spec.ts';
import { isPadding } from './operations.ts';
import { transformSpec } from './transform.ts';

/** `out` is the merged file. */
export interface MergeRequest extends WriteRequest {
  /** The source whose spec the merged file gets. By default, that of most steps. */
  readonly like?: string;
  /** Whether sources of another spec are converted, where that invents nothing. */
  readonly remap?: boolean;
  /** As `remap`, and what a source never recorded is filled with zeros. */
  readonly pad?: boolean;
}

/** A source that cannot share the merged file as it is. */
export interface Mismatch extends SpecFit {
  readonly path: string;
  /** Phrases of the form "its own against the merged file's". */
  readonly differences: readonly string[];
  /** The operations in words. */
  readonly remap: readonly string[];
  readonly needsPadding: boolean;
}

export interface MergeReport extends BatchReport {
  /** The source that gave its spec. Absent if none could be read. */
  readonly like?: { readonly path: string; readonly spec: BehaviorSpec };
  readonly mismatches: readonly Mismatch[];
  /** Absent if no file came of it, or in a dry run would. */
  readonly merged?: Pick<Totals, 'steps' | 'episodes'>;
}

/** Writes the sources, repaired and edited, into one file. Nothing is written while specs differ. */
export async function mergeAll(
  sources: readonly Source[],
  request: MergeRequest,
  context: BatchContext,
): Promise<MergeReport> {
  const { out, dryRun } = request;
  const name = basename(out);
  if (!name.endsWith('.demo')) {
    const cause = `The trainer loads only files that end in ".demo", and "${out}" does not.`;
    throw new RetakeError('not-a-demo', cause, 'Give the merged file such a name.');
  }

  return Staging.run('merge', sources, { ...request, out: dirname(out) }, async (staging) => {
    const { folder } = staging;
    await folder.assertFree(name);
    const staged = await staging.stageAll(sources, FAITHFUL, context);
    const report = { out, files: [], notes: [], mismatches: [], wasCancelled: false };
    if (!staged) return { ...report, wasCancelled: true };
    const model = await chooseModel(usableOf(staged), request.like);
    if (!model) return { ...report, files: staged.map(unplaced) };

    const like = { path: model.source.path, spec: model.spec };
    const mismatches = usableOf(staged).flatMap((item) => mismatchOf(item, model.spec) ?? []);
    const byPath = new Map(mismatches.map((mismatch) => [mismatch.path, mismatch]));
    const refusals = new Map(
      mismatches
        .filter((mismatch) => !isAllowed(mismatch, request))
        .map((mismatch) => [mismatch.path, refusalOf(mismatch, like.path)]),
    );
    if (refusals.size > 0) {
      const files = staged.map((item) => withheld(item, refusals.get(item.source.path)));
      return { ...report, files, like, mismatches, notes: ['No file was written.'] };
    }

    const fitted: Staged[] = [];
    for (const item of staged) {
      const mismatch = byPath.get(item.source.path);
      fitted.push(mismatch && !dryRun ? await remapped(item, mismatch, folder, context) : item);
    }
    const parts = usableOf(fitted);
    await refuseToLose(name, fitted, staging);
    let status: FileOutcome['status'] = 'planned';
    if (!dryRun) {
      const outputPath = folder.scratchPath();
      const paths = parts.map(({ scratchPath }) => scratchPath!);
      const job = { paths, outputPath, spec: model.spec, name: demoStem(name) };
      valueOf(await context.runner.run('join', { ...job, out }, context.signal));
      const isNew = await folder.commit(outputPath, {
        name,
        writer: 'merge',
        parts: parts.map(({ source }) => staging.keyOf(source)),
      });
      status = isNew ? 'written' : 'up-to-date';
    }
    const sum = (key: keyof Totals): number => parts.reduce((total, part) => total + part[key], 0);
    return {
      ...report,
      like,
      mismatches,
      merged: { steps: sum('steps'), episodes: sum('episodes') },
      files: fitted.map((item) =>
        item.result.after ? { path: item.source.path, status, ...item.result } : unplaced(item),
      ),
      notes: [...namingNotes(parts, model.spec, byPath), ...layoutNotes([model.result])],
    };
  });
}

/** The file that is there may be the only copy of a source that is now gone or cannot be read. */
async function refuseToLose(
  name: string,
  staged: readonly Staged[],
  staging: Staging,
): Promise<void> {
  const merged = new Set(usableOf(staged).map(({ source }) => staging.keyOf(source)));
  const hasFailure = staged.some(({ result }) => !result.after && hasOpenError(result));
  const earlier = await staging.folder.intact(name);
  if (earlier && earlier.writer !== 'merge') {
    const cause = `"${name}" was written by "retake ${earlier.writer}", so it was left alone.`;
    throw new RetakeError('output-taken', cause, 'Merge to another name.');
  }
  const lost = earlier?.parts?.find(
    (part) => !merged.has(part) && (hasFailure || staging.isGone(part)),
  );
  if (lost === undefined) return;
  const cause = `"${name}" holds "${lost}", which this merge lacks, so it was left alone.`;
  throw new RetakeError('output-taken', cause, 'Check the sources, or merge to another name.');
}

async function chooseModel(
  usable: readonly UsableStaged[],
  like: string | undefined,
): Promise<UsableStaged | undefined> {
  if (like === undefined) {
    return largestFirst(groupBy(usable, ({ spec }) => specKey(withLayout(spec, 'chw'))))[0]?.[0];
  }
  const real = await realLocation(like);
  const model = usable.find(({ source }) => source.realPath === real);
  if (model) return model;
  const cause = `"${like}" is not among the demos that can be merged.`;
  throw new RetakeError('missing-file', cause, 'Take the spec of one of those.');
}

function mismatchOf({ source, spec }: UsableStaged, wanted: BehaviorSpec): Mismatch | undefined {
  const differences = joiningObstacles(spec, wanted);
  if (differences.length === 0) return undefined;
  const fit = fitSpec(spec, wanted);
  const isInVain =
    fit.obstacles.length === 0 &&
    joiningObstacles(transformSpec(spec, fit.operations), wanted).length > 0;
  return {
    ...fit,
    ...(isInVain && { obstacles: ['No edit stores its frames as the other file does.'] }),
    path: source.path,
    differences,
    remap: fit.operations.map(describeOperation),
    needsPadding: fit.operations.some(isPadding),
  };
}

function isAllowed({ obstacles, needsPadding }: Mismatch, { remap, pad }: MergeRequest): boolean {
  return obstacles.length === 0 && (pad === true || (remap === true && !needsPadding));
}

/** The outcome of a source when the merge is refused, so that nothing was fixed or lost. */
function withheld({ source, result }: Staged, refusal: Finding | undefined): FileOutcome {
  if (!result.after) return unplaced({ source, result });
  const findings = result.findings.map((finding) => ({ ...finding, applied: undefined }));
  return {
    path: source.path,
    status: refusal ? 'failed' : 'left-out',
    before: result.before,
    lost: { bytes: 0, steps: 0 },
    findings: refusal ? [refusal, ...findings] : findings,
  };
}

function refusalOf(mismatch: Mismatch, like: string): Finding {
  const { differences, obstacles, remap, needsPadding, assumptions } = mismatch;
  const offer =
    obstacles.length > 0
      ? [...obstacles, 'Edit it to fit, or leave it out.']
      : [`${needsPadding ? '--pad' : '--remap'} would: ${remap.join('; ')}.`, ...assumptions];
  const message = [`Its spec differs from that of "${like}": ${differences.join('; ')}.`, ...offer];
  return toFinding({ code: 'spec-mismatch', severity: 'error', message: message.join(' ') });
}

/** A second pass, since the remap counts sensors and choices as the first one left them. */
async function remapped(
  { source, result, scratchPath }: Staged,
  { operations }: Mismatch,
  folder: OutputFolder,
  { runner, signal }: BatchContext,
): Promise<Staged> {
  const outputPath = folder.scratchPath();
  const options = { ...FAITHFUL, edits: editListOf(operations) };
  const second = await runner.run('rewrite', { path: scratchPath!, outputPath, options }, signal);
  const added = second.findings.filter(
    ({ code }) => !second.after || code === 'edited' || code === 'padded-values',
  );
  const lost = { ...result.lost, steps: result.lost.steps + second.lost.steps };
  return {
    source,
    scratchPath: outputPath,
    result: { ...result, after: second.after, lost, findings: [...added, ...result.findings] },
  };
}

/** No loader compares names, but different ones can mean that values of one shape differ in kind. */
function namingNotes(
  parts: readonly UsableStaged[],
  wanted: BehaviorSpec,
  mismatches: ReadonlyMap<string, Mismatch>,
): string[] {
  const behavior = withoutTeam(wanted.name);
  const others = new Set(parts.map(({ spec }) => withoutTeam(spec.name)));
  others.delete(behavior);
  const sensorNotes = parts.flatMap(({ source: { path }, spec }) => {
    const mismatch = mismatches.get(path);
    if (mismatch) return mismatch.assumptions.map((assumption) => `${path}: ${assumption}`);
    const differs = spec.sensors.some(
      ({ name }, index) =>
        name && wanted.sensors[index]!.name && name !== wanted.sensors[index]!.name,
    );
    return differs
      ? `${path}: its sensors have other names, and are matched by position, as a trainer does.`
      : [];
  });
  const quoted = [...others].map((name) => `"${name}"`);
  const renamed = `The merged behaviour is "${behavior}"; it also holds demos of ${listed(quoted)}.`;
  return [...(others.size > 0 ? [renamed] : []), ...sensorNotes];
}
