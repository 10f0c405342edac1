import type { ByteSource } from '../demo/byte-source.ts';
import { countSteps } from '../demo/episodes.ts';
import { explain } from '../demo/errors.ts';
import type { BehaviorSpec } from '../demo/model.ts';
import { sizeOf, type Range } from '../demo/ranges.ts';
import { describeActions, describeShapes, withoutTeam } from '../demo/spec.ts';
import { examine, type DoctorOptions } from '../doctor/examine.ts';
import { treat } from '../doctor/treat.ts';
import { describeOperation } from './describe.ts';
import type { EditList, EditSource } from './edit-list.ts';
import { identify, isSameSource, timelineOf } from './edited-recording.ts';
import { isPadding, isPositional, type Operation } from './operations.ts';
import { select, stepsByEpisode, type Timeline } from './selection.ts';
import { formOf } from './sensor-form.ts';
import { transformSpec } from './transform.ts';

/** What one reading of a file gives, after which any edit of it is previewed without another. */
export interface EditBasis extends Timeline {
  readonly source: EditSource;
  /** After the repair. */
  readonly spec: BehaviorSpec;
}

export interface SpecOutline {
  readonly behavior: string;
  readonly actions: string;
  readonly sensors: readonly {
    readonly name: string;
    readonly shape: string;
    readonly stacks: number;
    /** In one stacked frame. */
    readonly channels: number;
  }[];
}

/** What a repair or an export would write. */
export interface EditEffect {
  readonly steps: number;
  /** The steps of each episode to be written, on the source's timeline. */
  readonly kept: readonly Range[];
  /** How many steps stay of each of the source's episodes. */
  readonly keptSteps: readonly number[];
  /** Indexes of the source's episodes that are dropped whole. */
  readonly dropped: readonly number[];
  readonly spec: SpecOutline;
}

export interface EditPreview {
  readonly list: EditList;
  readonly entries: readonly { readonly text: string; readonly isPadding: boolean }[];
  /** The file as it is now. */
  readonly source: EditSource;
  /** Set if the list was made before the file changed. Only positions stop it being applied. */
  readonly staleness?: 'blocking' | 'harmless';
  readonly before: {
    readonly steps: number;
    readonly episodes: number;
    readonly spec: SpecOutline;
  };
  /** Steps that the repair drops, edits or not. */
  readonly repairedAway: number;
  /** Absent if an edit does not fit, which `problem` then explains. */
  readonly after?: EditEffect;
  readonly problem?: string;
}

/** Of `operations`, only the searches matter. */
export function readBasis(
  source: ByteSource,
  options: DoctorOptions,
  operations: readonly Operation[],
): EditBasis {
  const examination = examine(source, options);
  const { episodes, repairCuts, found } = timelineOf(
    source,
    examination,
    options.choices,
    operations,
  );
  // As arrays, which can cross to another thread.
  return {
    episodes: [...episodes],
    repairCuts: {
      frames: [...(repairCuts.frames ?? [])],
      actions: [...(repairCuts.actions ?? [])],
    },
    found,
    source: identify(source, examination),
    spec: treat(source, examination, options.choices).spec,
  };
}

export function previewEdits(basis: EditBasis, list: EditList): EditPreview {
  const { source, episodes, spec } = basis;
  const { operations } = list;
  const isStale = operations.length > 0 && list.source && !isSameSource(list.source, source);
  const steps = countSteps(episodes);
  const preview: EditPreview = {
    list,
    entries: operations.map((each) => ({
      text: describeOperation(each),
      isPadding: isPadding(each),
    })),
    source,
    ...(isStale && { staleness: operations.some(isPositional) ? 'blocking' : 'harmless' }),
    before: { steps, episodes: episodes.length, spec: outline(spec) },
    repairedAway: steps - sizeOf(select(basis, []).kept),
  };
  try {
    return { ...preview, after: effectOf(basis, operations) };
  } catch (error) {
    return { ...preview, problem: explain(error).message };
  }
}

function effectOf(basis: EditBasis, operations: readonly Operation[]): EditEffect {
  const { kept: stretches, dropped } = select(basis, operations);
  // Each walk over a selection works it out again.
  const kept = [...stretches];
  return {
    steps: sizeOf(kept),
    kept,
    keptSteps: [...stepsByEpisode(basis.episodes, kept)],
    dropped: [...dropped.keys()].filter((index) => dropped[index]),
    spec: outline(transformSpec(basis.spec, operations)),
  };
}

function outline({ name, sensors, actions }: BehaviorSpec): SpecOutline {
  return {
    behavior: withoutTeam(name),
    actions: describeActions(actions),
    sensors: sensors.map((sensor) => {
      const { stacks, channels } = formOf(sensor);
      return { name: sensor.name, shape: describeShapes([sensor]), stacks, channels };
    }),
  };
}
