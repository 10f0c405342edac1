import { End, type ActionSpec, type Chunk, type Recording } from '../demo/model.ts';
import { actionWidth, branchOffsets, maskWidth } from '../demo/spec.ts';

export interface ActionRemap {
  /** The new declaration. */
  readonly actions?: ActionSpec;
  /** Keeps only the first so many values of each kind. */
  readonly counts?: { readonly continuous: number; readonly discrete: number };
  /** `index` counts continuous values first, as they stood before. */
  readonly convert?: (value: number, index: number) => number;
}

/** Changes actions and their declaration. Masks follow their branches. */
export function remapActions({ spec, chunks }: Recording, remap: ActionRemap): Recording {
  const {
    actions = spec.actions,
    counts = spec.actionCounts,
    convert = (value: number) => value,
  } = remap;
  const kept = [
    ...Array.from({ length: counts.continuous }, (_, index) => index),
    ...Array.from({ length: counts.discrete }, (_, index) => spec.actionCounts.continuous + index),
  ];
  const oldWidth = actionWidth(spec);

  function* remapped(): Generator<Chunk> {
    for (const chunk of chunks) {
      const values = new Float32Array(chunk.length * kept.length);
      for (let row = 0; row < chunk.length; row++) {
        if (chunk.ends[row] !== End.None) continue;
        kept.forEach((from, to) => {
          values[row * kept.length + to] = convert(chunk.actions[row * oldWidth + from]!, from);
        });
      }
      yield { ...chunk, actions: values, masks: resizeMasks(chunk, spec.actions, actions) };
    }
  }
  return { spec: { ...spec, actions, actionCounts: counts }, chunks: remapped() };
}

function resizeMasks(chunk: Chunk, from: ActionSpec, to: ActionSpec): Uint8Array {
  const [fromWidth, toWidth] = [maskWidth(from), maskWidth(to)];
  const [fromOffsets, toOffsets] = [branchOffsets(from), branchOffsets(to)];
  const masks = new Uint8Array(chunk.length * toWidth);
  to.branches.forEach((size, branch) => {
    const shared = Math.min(size, from.branches[branch] ?? 0);
    for (let row = 0; row < chunk.length; row++) {
      for (let choice = 0; choice < shared; choice++) {
        masks[row * toWidth + toOffsets[branch]! + choice] =
          chunk.masks[row * fromWidth + fromOffsets[branch]! + choice]!;
      }
    }
  });
  return masks;
}
