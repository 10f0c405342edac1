import { explain } from '../demo/errors.ts';
import type { BehaviorSpec, Chunk } from '../demo/model.ts';
import { stateSensors } from '../demo/spec.ts';
import { guessBinding } from './guess/guess-binding.ts';
import { principalAxes, type Axis } from './principal-axes.ts';
import type { SavedBindings } from './saved-bindings.ts';
import type { SceneBinding } from './scene-binding.ts';
import { shippedBinding } from './shipped-bindings.ts';
import { STATE_VALUES, statesOf, stateWidth } from './states.ts';

const MAX_STATES = 2000;

/** All that it takes to draw a behaviour, besides the frame. */
export interface Scene {
  readonly binding: SceneBinding;
  readonly origin: 'saved' | 'shipped' | 'guessed';
  /** Why a saved binding was passed over. */
  readonly problem?: string;
  /** Frames without their images, which give the scene its extent and its ghosts. */
  readonly sample: readonly Chunk[];
  /** Over the values of all sensors but images, end to end. */
  readonly axes: readonly Axis[];
}

export async function sceneFor(
  spec: BehaviorSpec,
  sample: readonly Chunk[],
  saved: SavedBindings,
): Promise<Scene> {
  const sensors = stateSensors(spec);
  const frames = sample.reduce((sum, { length }) => sum + length, 0);
  const every = Math.ceil(frames / Math.min(MAX_STATES, STATE_VALUES / stateWidth(spec, sensors)));
  const axes = principalAxes(
    sample.flatMap((chunk) => statesOf(spec, chunk, sensors, every)),
    3,
  );

  let problem: string | undefined;
  try {
    const binding = await saved.load(spec);
    if (binding) return { binding, origin: 'saved', sample, axes };
  } catch (error) {
    problem = explain(error).message;
  }
  const shipped = shippedBinding(spec, sample);
  const origin = shipped ? 'shipped' : 'guessed';
  return { binding: shipped ?? guessBinding(spec, sample), origin, problem, sample, axes };
}
