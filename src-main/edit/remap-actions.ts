import { End, type ActionSpec, type Chunk, type Recording } from '../demo/model.ts';
import { sequence } from '../demo/sequence.ts';
import { actionWidth, branchOffsets, maskWidth } from '../demo/spec.ts';
import { NOTHING } from './number-list.ts';

export interface ActionRemap {
  /** The new declaration. */
  readonly actions?: ActionSpec;
  /** How many values of each kind there will be. */
  readonly counts?: { readonly continuous: number; readonly discrete: number };
  /** Where each value stood before, or `NOTHING` for a zero. By default the first of each kind. */
  readonly sources?: readonly number[];
  /** `index` counts continuous values first, as they stood before. */
  readonly convert?: (value: number, index: number) => number;
  /** For each choice of each new branch, its places in the old mask. By default, the same place. */
  readonly maskSources?: readonly (readonly number[])[];
}

/** Changes actions and their declaration. Masks follow their branches. */
export function remapActions({ spec, chunks }: Recording, remap: ActionRemap): Recording {
  const { actions = spec.actions, counts = spec.actionCounts } = remap;
  const convert = remap.convert ?? ((value) => value);
  const sources = remap.sources ?? [
    ...sequence(counts.continuous),
    ...sequence(counts.discrete, spec.actionCounts.continuous),
  ];
  const maskSources =
    remap.maskSources ??
    actions.branches.flatMap((size, branch) => branchMaskSources(spec.actions, branch, size));
  const oldWidth = actionWidth(spec);

  function* remapped(): Generator<Chunk> {
    for (const chunk of chunks) {
      const values = new Float32Array(chunk.length * sources.length);
      for (let row = 0; row < chunk.length; row++) {
        if (chunk.ends[row] !== End.None) continue;
        sources.forEach((from, to) => {
          if (from === NOTHING) return;
          values[row * sources.length + to] = convert(chunk.actions[row * oldWidth + from]!, from);
        });
      }
      const masks = gatherMasks(chunk, maskWidth(spec.actions), maskSources);
      yield { ...chunk, actions: values, masks };
    }
  }
  return { spec: { ...spec, actions, actionCounts: counts }, chunks: remapped() };
}

/** The mask sources of `size` choices that keep the numbers which they had in `branch`. */
export function branchMaskSources(old: ActionSpec, branch: number, size: number): number[][] {
  const offset = branchOffsets(old)[branch] ?? 0;
  return sequence(size).map((choice) =>
    choice < (old.branches[branch] ?? 0) ? [offset + choice] : [],
  );
}

/** A choice is forbidden where all that became it were. */
function gatherMasks(
  { length, masks: old }: Chunk,
  oldWidth: number,
  sources: readonly (readonly number[])[],
): Uint8Array {
  const masks = new Uint8Array(length * sources.length);
  sources.forEach((places, to) => {
    for (let row = 0; places.length > 0 && row < length; row++) {
      masks[row * sources.length + to] = Number(places.every((from) => old[row * oldWidth + from]));
    }
  });
  return masks;
}
