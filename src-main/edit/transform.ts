import type { BehaviorSpec, Recording } from '../demo/model.ts';
import { withoutTeam } from '../demo/spec.ts';
import { ACTION_EDITS } from './action-edits.ts';
import { CAMERA_EDITS } from './camera-edits.ts';
import { dispatch, type Handlers, type Operation } from './operations.ts';
import { REWARD_EDITS } from './reward-edits.ts';
import { SENSOR_EDITS } from './sensor-edits.ts';

const RENAME: Handlers<'rename', Recording, Recording> = {
  /** The team stays, unless the new name gives one. */
  rename({ name }, { spec, chunks }) {
    const team = name === withoutTeam(name) ? spec.name.slice(withoutTeam(spec.name).length) : '';
    return { spec: { ...spec, name: name + team }, chunks };
  },
};

const TRANSFORMS = {
  ...REWARD_EDITS,
  ...SENSOR_EDITS,
  ...CAMERA_EDITS,
  ...ACTION_EDITS,
  ...RENAME,
};

/** Applies, in order, the operations that change what frames hold. The others are passed over. */
export function transform(recording: Recording, operations: readonly Operation[]): Recording {
  return operations.reduce(
    (earlier, operation) => dispatch(TRANSFORMS, operation, earlier) ?? earlier,
    recording,
  );
}

/** The spec that `operations` leave. Throws if one of them does not fit. */
export function transformSpec(spec: BehaviorSpec, operations: readonly Operation[]): BehaviorSpec {
  return transform({ spec, chunks: [] }, operations).spec;
}
