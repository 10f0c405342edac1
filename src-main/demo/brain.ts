import { RetakeError } from './errors.ts';
import { LIMITS } from './limits.ts';
import { proto } from './messages.ts';
import type { ActionSpec, BehaviorSpec } from './model.ts';
import type { RecordView } from './record.ts';
import { maskWidth } from './spec.ts';

/** The actions that brain parameters of any era declare. */
export function declaredActions(brain: proto.BrainParametersProto): ActionSpec {
  const spec = new proto.ActionSpecProto(brain.actionSpec ?? {});
  let actions: ActionSpec = { continuous: 0, branches: brain.vectorActionSize };
  if (spec.numContinuousActions !== 0 || spec.numDiscreteActions !== 0) {
    actions = { continuous: spec.numContinuousActions, branches: spec.discreteBranchSizes };
  } else if (brain.vectorActionSpaceType === proto.SpaceTypeProto.CONTINUOUS) {
    actions = { continuous: brain.vectorActionSize[0] ?? 0, branches: [] };
  }
  return withinLimits(actions);
}

export function withinLimits(actions: ActionSpec): ActionSpec {
  const sizes = [actions.continuous, maskWidth(actions), ...actions.branches];
  if (sizes.every((size) => size >= 0 && size <= LIMITS.actionValues)) return actions;
  throw new RetakeError(
    'too-many-actions',
    `The behaviour's action sizes are negative or above the limit of ${LIMITS.actionValues}.`,
    'Check its Behavior Parameters, or restore the file if it is damaged.',
  );
}

/** How the values of a record's action divide into the two kinds. */
export function actionCounts(
  declared: ActionSpec,
  record?: RecordView,
): BehaviorSpec['actionCounts'] {
  const length = record?.actionLength ?? declared.continuous + declared.branches.length;
  let discrete = declared.continuous > 0 ? Math.min(declared.branches.length, length) : length;
  if (record?.hasTypedAction) discrete = record.discreteCount;
  return { continuous: length - discrete, discrete };
}

/** Brain parameters as today's Unity writes them, with the old fields beside the new. */
export function encodeBrain({
  name,
  actions,
  actionNames,
}: Pick<BehaviorSpec, 'name' | 'actions' | 'actionNames'>): proto.BrainParametersProto.$Properties {
  const { continuous, branches } = actions;
  const isHybrid = continuous > 0 && branches.length > 0;
  const oldSizes = continuous > 0 ? [continuous] : [...branches];
  return {
    brainName: name,
    vectorActionSize: isHybrid ? [] : oldSizes,
    vectorActionDescriptions: [...actionNames],
    vectorActionSpaceType:
      continuous > 0 ? proto.SpaceTypeProto.CONTINUOUS : proto.SpaceTypeProto.DISCRETE,
    actionSpec: {
      numContinuousActions: continuous,
      numDiscreteActions: branches.length,
      discreteBranchSizes: [...branches],
    },
  };
}
