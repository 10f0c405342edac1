import sandbox from '../../assets/bindings/sandbox.json' with { type: 'json' };
import unity from '../../assets/bindings/unity-examples.json' with { type: 'json' };
import type { BehaviorSpec, Chunk } from '../demo/model.ts';
import { describeShapes, withLayout } from '../demo/spec.ts';
import { stretchesOf } from './guess/readings.ts';
import { sceneBindingSchema, type SceneBinding } from './scene-binding.ts';

interface Shipped {
  /** Matches behaviour names, which have changed from release to release. */
  readonly pattern: string;
  readonly shapes: readonly string[];
  /** Tells apart scenes that share name and shapes, by a value of the first sensor. */
  readonly mostlyBelow?: { readonly channel: number; readonly value: number };
  readonly binding: unknown;
}

export const SHIPPED: readonly Shipped[] = [...sandbox, ...unity];

/** The sensor shapes that a binding is made for, whatever the image layout. */
export function shapesKey(spec: BehaviorSpec): string {
  return describeShapes(withLayout(spec, 'chw').sensors);
}

export function shippedBinding(
  spec: BehaviorSpec,
  sample: readonly Chunk[],
): SceneBinding | undefined {
  const found = SHIPPED.find(({ pattern, shapes, mostlyBelow }) => {
    if (!shapes.includes(shapesKey(spec)) || !new RegExp(pattern).test(spec.name)) return false;
    if (!mostlyBelow) return true;
    const rows = stretchesOf(sample, 0).flat();
    return (
      2 * rows.filter((row) => row[mostlyBelow.channel]! < mostlyBelow.value).length > rows.length
    );
  });
  return found && sceneBindingSchema.parse(found.binding);
}
