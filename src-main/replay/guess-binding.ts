import type { BehaviorSpec } from '../demo/model.ts';
import { sceneBindingSchema, type SceneBinding } from './scene-binding.ts';

export function guessBinding(spec: BehaviorSpec): SceneBinding {
  return sceneBindingSchema.parse({
    sensors: spec.sensors.map(({ name, layout }) => ({
      view: layout && (/grid/i.test(name) ? 'grid' : 'camera'),
    })),
  });
}
