// What an export carries beside its values, so that an import gives back the same behaviour.
import * as z from 'zod/mini';
import { RetakeError } from '../demo/errors.ts';
import type { BehaviorSpec } from '../demo/model.ts';
import { NamePool, safeName } from '../library/paths.ts';

const FORMAT_VERSION = 1;
/** Its name within a dataset. */
export const DESCRIPTION_KEY = 'retake';

const count = z.int32().check(z.nonnegative());
const sizes = z.array(z.int32().check(z.positive()));
const versioned = z.object({ formatVersion: count });
const described = z.object({
  spec: z.object({
    name: z.string(),
    sensors: z.array(
      z.object({
        name: z.string(),
        shape: sizes,
        encoding: z.enum(['floats', 'png']),
        layout: z.optional(z.enum(['chw', 'hwc'])),
        channelMapping: z.array(z.int32()),
        dimensionProperties: z.array(z.int32()),
        isGoal: z.boolean(),
      }),
    ),
    actions: z.object({ continuous: count, branches: sizes }),
    actionCounts: z.object({ continuous: count, discrete: count }),
    actionNames: z.array(z.string()),
  }),
});

export function describe(spec: BehaviorSpec): string {
  return JSON.stringify({ formatVersion: FORMAT_VERSION, spec });
}

export function describedSpec(text: string): BehaviorSpec {
  try {
    const json: unknown = JSON.parse(text);
    if (versioned.parse(json).formatVersion <= FORMAT_VERSION) return described.parse(json).spec;
  } catch {
    throw new RetakeError(
      'bad-description',
      'The description that Retake saved with this dataset is damaged.',
      'Export it again.',
    );
  }
  throw new RetakeError('newer-format', 'A newer Retake wrote this dataset.', 'Update Retake.');
}

/** Where the description of a CSV lies, since the table has no room for one. */
export function descriptionBeside(tablePath: string): string {
  return `${tablePath.replace(/\.[^./\\]*$/, '')}.${DESCRIPTION_KEY}.json`;
}

/** What each sensor is called within a dataset. A lone sensor needs no name. */
export function sensorKeys({ sensors }: BehaviorSpec): string[] {
  if (sensors.length === 1) return [''];
  const keys = new NamePool();
  return sensors.map(({ name }, index) => keys.claim(safeName(name || `sensor${index}`)));
}
