import sandbox from '../../assets/bindings/sandbox.json' with { type: 'json' };
import type { BehaviorSpec } from '../demo/model.ts';
import { describeShapes, withLayout } from '../demo/spec.ts';
import { sceneBindingSchema, type SceneBinding } from './scene-binding.ts';

interface Shipped {
  /** Matches behaviour names, which have changed from release to release. */
  readonly pattern: string;
  readonly shapes: string;
  readonly binding: unknown;
}

export const SHIPPED: readonly Shipped[] = [...sandbox];

/** The sensor shapes that a binding is made for, whatever the image layout. */
export function shapesKey(spec: BehaviorSpec): string {
  return describeShapes(withLayout(spec, 'chw').sensors);
}

export function shippedBinding(spec: BehaviorSpec): SceneBinding | undefined {
  const key = shapesKey(spec);
  const found = SHIPPED.find(
    ({ pattern, shapes }) => shapes === key && new RegExp(pattern).test(spec.name),
  );
  return found && sceneBindingSchema.parse(found.binding);
}
