import { readdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { RetakeError } from '../demo/errors.ts';
import { behaviorKey, withoutTeam } from '../demo/spec.ts';
import { groupBy, largestFirst } from '../demo/group-by.ts';
import { demoStem } from '../demo/stem.ts';
import { BaseConfig } from '../training/base-config.ts';
import { generateConfig, type Dataset } from '../training/generate-config.ts';
import {
  actionScaleFor,
  trainingCommand,
  type Method,
  type Trainer,
} from '../training/trainers.ts';
import type { BatchContext } from './batch.ts';
import { layoutNotes } from './layout-notes.ts';
import { NamePool, realLocation, safeName } from './paths.ts';
import type { Source } from './sources.ts';
import {
  Staging,
  unplaced,
  usableOf,
  type BatchReport,
  type FileOutcome,
  type Staged,
  type WriteRequest,
} from './staging.ts';

export const DEMOS_FOLDER = 'demos';
const MAIN_CONFIG = 'config.yaml';

export interface ExportRequest extends WriteRequest {
  /** Without one it is the base config's, or else PPO. */
  readonly trainer?: Trainer;
  readonly method?: Method;
  /** The path of a config whose settings, comments and layout are kept. */
  readonly base?: string;
}

export interface ExportReport extends BatchReport {
  /** What to run, one per config. There are several where a behaviour has several specs. */
  readonly commands: readonly string[];
}

/** Demos that a trainer can read together. */
interface Group {
  readonly behavior: string;
  readonly folder: string;
  readonly config: string;
  readonly members: readonly { readonly staged: Staged; readonly name: string }[];
}

/** Makes `out` hold exactly these sources, ready for `mlagents-learn`, with their config. */
export async function exportAll(
  sources: readonly Source[],
  request: ExportRequest,
  context: BatchContext,
): Promise<ExportReport> {
  const base = request.base === undefined ? undefined : await BaseConfig.read(request.base);
  const basePath = request.base && (await realLocation(request.base));
  const trainer = request.trainer ?? base?.trainer ?? 'ppo';
  const purpose = { actionScale: actionScaleFor(trainer), isExport: true };
  return Staging.run('export', sources, request, async (staging) => {
    const { folder } = staging;
    // Demos for one trainer must never end up beside someone's config for another.
    await folder.assertFree(MAIN_CONFIG);
    const staged = await staging.stageAll(sources, purpose, context);
    const report = { out: folder.path, files: [], notes: [], commands: [], wasCancelled: false };
    if (!staged) return { ...report, wasCancelled: true };

    const groups = planGroups(staged);
    for (const { config, behavior } of groups) {
      if (join(folder.path, config) === basePath) throw baseInTheWay(basePath);
      await folder.assertFree(config);
      base?.assertTrains(behavior, trainer);
    }
    const outcomes = await placeAll(groups, staging);
    const files = staged.map((item) => outcomes.get(item.source) ?? unplaced(item));
    const datasets = groups.flatMap((group) => {
      const dataset = datasetOf(group, outcomes, folder.path);
      return dataset ? { ...dataset, config: group.config } : [];
    });
    const configs = groupBy(datasets, ({ config }) => config);
    const configNames = configs.map(([first]) => first!.config);
    const written = configs.map((config) => {
      const text = generateConfig(config, trainer, request.method);
      return { name: config[0]!.config, ...(base?.withImitation(text) ?? { text, notes: [] }) };
    });

    if (!request.dryRun && datasets.length > 0) {
      for (const { name, text } of written) await folder.commitText(name, 'export', text);
      const kept = new Set([...configNames, ...files.map(({ output }) => output)]);
      await staging.retireAllBut(kept, staged);
    }
    const strangers = request.dryRun ? [] : await strangerNotes(groups, files, folder.path);
    const notes = [
      ...layoutNotes(files),
      ...written.flatMap((config) => config.notes),
      ...staging.notes,
      ...strangers,
    ];
    const commands = configs.map(([first]) =>
      trainingCommand(join(folder.path, first!.config), safeName(withoutTeam(first!.spec.name))),
    );
    return { ...report, files, notes, commands };
  });
}

function baseInTheWay(path: string): RetakeError {
  const cause = `The export would replace "${path}", which is its own base config.`;
  return new RetakeError('output-taken', cause, 'Choose another output folder, or move that file.');
}

function planGroups(staged: readonly Staged[]): Group[] {
  const groups = largestFirst(groupBy(usableOf(staged), ({ spec }) => behaviorKey(spec)));
  const folders = new NamePool();
  const behaviors = new Set<string>();
  return groups.map((members) => {
    const behavior = withoutTeam(members[0]!.spec.name);
    const subfolder = folders.claim(safeName(behavior));
    const folder = groups.length === 1 ? DEMOS_FOLDER : posix.join(DEMOS_FOLDER, subfolder);
    // A config names each behaviour once, so a second spec needs a config of its own.
    const config = behaviors.has(behavior) ? `config-${subfolder}.yaml` : MAIN_CONFIG;
    behaviors.add(behavior);
    const names = new NamePool();
    const nameOf = ({ source }: Staged): string =>
      posix.join(folder, names.claim(demoStem(posix.basename(source.relativePath)), '.demo'));
    return {
      behavior,
      folder,
      config,
      members: members.map((item) => ({ staged: item, name: nameOf(item) })),
    };
  });
}

async function placeAll(
  groups: readonly Group[],
  staging: Staging,
): Promise<Map<Source, FileOutcome>> {
  const released = [];
  for (const { staged, name } of groups.flatMap(({ members }) => members)) {
    released.push({ name, staged: await staging.release(staged, name) });
  }
  const outcomes = new Map<Source, FileOutcome>();
  for (const { staged, name } of released)
    outcomes.set(staged.source, await staging.place(staged, name));
  return outcomes;
}

function datasetOf(
  group: Group,
  outcomes: ReadonlyMap<Source, FileOutcome>,
  out: string,
): Dataset | undefined {
  const placed = group.members.flatMap(({ staged }) => {
    const { before, after } = outcomes.get(staged.source)!;
    return after ? { ...after, hasRewards: before?.hasRewards } : [];
  });
  return (
    placed[0] && {
      spec: placed[0].spec,
      demoPath: join(out, group.folder),
      steps: placed.reduce((sum, { steps }) => sum + steps, 0),
      hasRewards: placed.some(({ hasRewards }) => hasRewards),
    }
  );
}

async function strangerNotes(
  groups: readonly Group[],
  files: readonly FileOutcome[],
  out: string,
): Promise<string[]> {
  const exported = new Set(files.map(({ output }) => output));
  const notes = [];
  for (const { folder } of groups) {
    for (const name of await readdir(join(out, folder)).catch(() => [])) {
      if (!name.endsWith('.demo') || exported.has(posix.join(folder, name))) continue;
      notes.push(
        `"${join(out, folder, name)}" is not part of this export, but the trainer will read it too.`,
      );
    }
  }
  return notes;
}
