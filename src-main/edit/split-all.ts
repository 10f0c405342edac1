import { randomLcg } from 'd3-random';
import { RetakeError } from '../demo/errors.ts';
import { groupBy } from '../demo/group-by.ts';
import { sequence } from '../demo/sequence.ts';
import { behaviorKey } from '../demo/spec.ts';
import { demoStem } from '../demo/stem.ts';
import type { BatchContext } from '../library/batch.ts';
import { valueOf } from '../library/jobs.ts';
import { layoutNotes } from '../library/layout-notes.ts';
import { NamePool } from '../library/paths.ts';

import { failedRewrite } from '../library/rewrite.ts';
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

interface HoldOut {
  /** The share of all episodes of a behaviour to hold out, between 0 and 1. */
  readonly validation: number;
  readonly seed: number;
}

/** Episodes always stay whole. `parts` counts the files of each source, and `episodes` their size. */
export type SplitRule = HoldOut | { readonly parts: number } | { readonly episodes: number };

/** How one source is divided. */
interface Division {
  /** Of the files that it may go into. */
  readonly stems: readonly string[];
  /** For each episode, an index into `stems`. */
  readonly partOfEpisode: Uint32Array;
}

interface Plan {
  readonly divisions: ReadonlyMap<Source, Division>;
  readonly notes: readonly string[];
}

export interface SplitRequest extends WriteRequest {
  readonly rule: SplitRule;
}

export interface SplitPart {
  /** Below the output folder. */
  readonly name: string;
  readonly episodes: number;
  /** Unknown in a dry run. */
  readonly steps?: number;
}

export interface SplitReport extends BatchReport {
  readonly parts: readonly SplitPart[];
}

/** Makes `out` hold exactly these sources, repaired, edited and divided by the rule. */
export function splitAll(
  sources: readonly Source[],
  request: SplitRequest,
  context: BatchContext,
): Promise<SplitReport> {
  const { rule } = request;
  return Staging.run('split', sources, request, async (staging) => {
    const { folder } = staging;
    const staged = await staging.stageAll(sources, FAITHFUL, context);
    const report = { out: folder.path, files: [], notes: [], parts: [], wasCancelled: false };
    if (!staged) return { ...report, wasCancelled: true };

    const usable = usableOf(staged);
    const plan = 'validation' in rule ? holdOut(usable, rule) : inParts(usable, rule);
    const names = new NamePool();
    const files: FileOutcome[] = [];
    const parts: SplitPart[] = [];
    for (const item of staged) {
      const { source, result } = item;
      const division = plan.divisions.get(source);
      if (!division) {
        files.push(unplaced(item));
        continue;
      }
      try {
        const { status, written } = await divide(item, division, names, staging, context);
        files.push({ path: source.path, status, ...result });
        for (const part of written) parts.push(part);
      } catch (error) {
        context.signal?.throwIfAborted();
        files.push({ path: source.path, status: 'failed', ...failedRewrite(error, result) });
      }
    }
    // A part left from another split would put the same episodes on both sides.
    const kept = new Set(parts.map(({ name }) => name));
    if (!request.dryRun && kept.size > 0) await staging.retireAllBut(kept, staged);
    return {
      ...report,
      files,
      parts,
      notes: [...plan.notes, ...layoutNotes(files), ...staging.notes],
    };
  });
}

/** Draws from all files of a behaviour together, so that files of one episode can be held out too. */
function holdOut(usable: readonly UsableStaged[], { validation, seed }: HoldOut): Plan {
  const divisions = new Map<Source, Division>();
  const groups = groupBy(usable, ({ spec }) => behaviorKey(spec));
  const notes = groups.flatMap((group) => {
    const random = randomLcg(seed);
    const lots = new Float64Array(group.reduce((sum, { episodes }) => sum + episodes, 0)).map(() =>
      random(),
    );
    const count = Math.min(lots.length - 1, Math.max(1, Math.round(validation * lots.length)));
    const lowestKept = lots.slice().sort()[count]!;
    let drawn = 0;
    for (const { source, episodes } of group) {
      divisions.set(source, {
        stems: ['train', 'validation'].map((set) => `${set}/${demoStem(source.relativePath)}`),
        partOfEpisode: new Uint32Array(episodes).map(() => Number(lots[drawn++]! < lowestKept)),
      });
    }
    if (count > 0) return [];
    return (
      `"${group[0]!.source.path}" holds the only episode of its behaviour, so none can be held ` +
      'out. Split long episodes first (--split-every).'
    );
  });
  if (notes[0] && notes.length === groups.length) throw new RetakeError('edit-misfit', notes[0]);
  return { divisions, notes };
}

/** Consecutive episodes stay together. */
function inParts(usable: readonly UsableStaged[], rule: Exclude<SplitRule, HoldOut>): Plan {
  const divisions = usable.map(({ source, episodes }) => {
    const partOfEpisode = new Uint32Array(episodes).map((_, episode) =>
      Math.floor(
        'parts' in rule
          ? (episode * Math.min(episodes, rule.parts)) / episodes
          : episode / rule.episodes,
      ),
    );
    const count = partOfEpisode.at(-1)! + 1;
    const stems = sequence(count, 1).map(
      (number) =>
        `${demoStem(source.relativePath)}-${String(number).padStart(String(count).length, '0')}`,
    );
    return [source, { stems, partOfEpisode }] as const;
  });
  return { divisions: new Map(divisions), notes: [] };
}

async function divide(
  { source, scratchPath }: Staged,
  { stems, partOfEpisode }: Division,
  pool: NamePool,
  staging: Staging,
  { runner, signal }: BatchContext,
): Promise<{ status: FileOutcome['status']; written: SplitPart[] }> {
  const { folder } = staging;
  const sizes = new Uint32Array(stems.length);
  for (const part of partOfEpisode) sizes[part]!++;
  const used = [...sizes.keys()].filter((part) => sizes[part]);
  const planned = used.map((part) => ({
    name: pool.claim(stems[part]!, '.demo'),
    episodes: sizes[part]!,
  }));
  for (const { name } of planned) await folder.assertFree(name);
  if (!scratchPath) return { status: 'planned', written: planned };

  const outputPaths = stems.map(() => folder.scratchPath());
  const job = { path: scratchPath, outputPaths, partOfEpisode, out: source.path };
  const totals = valueOf(await runner.run('divide', job, signal));
  let status: FileOutcome['status'] = 'up-to-date';
  const sourceKey = staging.keyOf(source);
  for (const [index, part] of used.entries()) {
    const entry = { name: planned[index]!.name, writer: 'split', source: sourceKey } as const;
    if (await folder.commit(outputPaths[part]!, entry)) status = 'written';
  }
  return {
    status,
    written: planned.map((part, index) => ({ ...part, steps: totals[used[index]!]!.steps })),
  };
}
