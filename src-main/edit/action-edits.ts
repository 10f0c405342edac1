import { withinLimits } from '../demo/brain.ts';
import type { Recording } from '../demo/model.ts';
import { sequence } from '../demo/sequence.ts';
import { branchOffsets } from '../demo/spec.ts';
import { misfit, requireAmong } from './misfit.ts';
import { NOTHING, numbersOf } from './number-list.ts';
import type { Handlers, Operation } from './operations.ts';
import { branchMaskSources, remapActions } from './remap-actions.ts';

type ActionEdit = 'select-actions' | 'pad-actions' | 'map-branch';

export const ACTION_EDITS: Handlers<ActionEdit, Recording, Recording> = {
  'select-actions'(operation, recording) {
    const { continuous, branches } = declaredActions(operation, recording);
    const [values, kept] = [numbersOf(operation.continuous), numbersOf(operation.branches)];
    requireAmong(operation, 'continuous action', values, continuous);
    requireAmong(operation, 'branch', kept, branches.length);
    const chosen = kept.map((from) => ({ from, size: branches[from]! }));
    return rearrange(recording, values, chosen);
  },

  'pad-actions'(operation, recording) {
    const { continuous, branches } = declaredActions(operation, recording);
    const sizes = numbersOf(operation.branches);
    if (sizes.includes(0)) throw misfit(operation, 'a branch needs at least one choice');
    return rearrange(
      recording,
      [...sequence(continuous), ...sequence(operation.continuous ?? 0).fill(NOTHING)],
      [
        ...branches.map((size, from) => ({ from, size })),
        ...sizes.map((size) => ({ from: NOTHING, size })),
      ],
    );
  },

  'map-branch'(operation, recording) {
    const old = declaredActions(operation, recording);
    const { branch } = operation;
    requireAmong(operation, 'branch', [branch], old.branches.length);
    const choices = numbersOf(operation.choices);
    if (choices.length !== old.branches[branch]) {
      const counts = `${old.branches[branch]!} choices, and the edit lists ${choices.length}`;
      throw misfit(operation, `the branch has ${counts}`);
    }
    const used = choices.filter((choice) => choice !== NOTHING);
    const size = operation.size ?? used.reduce((most, choice) => Math.max(most, choice), 0) + 1;
    requireAmong(operation, 'new choice', used, size);
    const branches = old.branches.map((each, index) => (index === branch ? size : each));
    const actions = withinLimits({ ...old, branches });

    const offset = branchOffsets(old)[branch]!;
    const renumbered = sequence(size).map((): number[] => []);
    choices.forEach((to, from) => renumbered[to]?.push(offset + from));
    return remapActions(recording, {
      actions,
      maskSources: branches.flatMap((each, index) =>
        index === branch ? renumbered : branchMaskSources(old, index, each),
      ),
      convert(value, index) {
        const choice = index === old.continuous + branch ? (choices[value] ?? NOTHING) : undefined;
        if (choice !== NOTHING) return choice ?? value;
        throw misfit(
          operation,
          `a step takes choice ${value}, which gets no new number`,
          'Give it one, or cut the steps that take it (cut-choice).',
        );
      },
    });
  },
};

function declaredActions(operation: Operation, { spec }: Recording): Recording['spec']['actions'] {
  const { actions, actionCounts } = spec;
  if (
    actionCounts.continuous === actions.continuous &&
    actionCounts.discrete === actions.branches.length
  ) {
    return actions;
  }
  throw misfit(
    operation,
    'the recorded actions do not match their spec',
    'Settle the finding action-length first.',
  );
}

/** `values` and `from` are old indexes, or `NOTHING` for what is new. */
function rearrange(
  recording: Recording,
  values: readonly number[],
  branches: readonly { readonly from: number; readonly size: number }[],
): Recording {
  const { actions: old, actionNames } = recording.spec;
  const sources = [
    ...values,
    ...branches.map(({ from }) => (from === NOTHING ? NOTHING : old.continuous + from)),
  ];
  const { spec, chunks } = remapActions(recording, {
    actions: withinLimits({
      continuous: values.length,
      branches: branches.map(({ size }) => size),
    }),
    counts: { continuous: values.length, discrete: branches.length },
    sources,
    maskSources: branches.flatMap(({ from, size }) => branchMaskSources(old, from, size)),
  });
  const names = actionNames.length > 0 ? sources.map((from) => actionNames[from] ?? '') : [];
  return { spec: { ...spec, actionNames: names }, chunks };
}
