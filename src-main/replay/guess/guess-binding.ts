import type { BehaviorSpec, Chunk, Sensor } from '../../demo/model.ts';
import { sequence } from '../../demo/sequence.ts';
import { imageSize, stackingOf } from '../../demo/spec.ts';
import { sceneBindingSchema, type SceneBinding, type SceneBindingDraft } from '../scene-binding.ts';
import { BodyFinder } from './bodies.ts';
import { findFan } from './fans.ts';
import { countStacks, stretchesOf, type Stretches } from './readings.ts';

type Parts = Required<Pick<SceneBindingDraft, 'sensors' | 'fans' | 'bodies'>>;

/** Fans of one agent are drawn a little above one another, so that none hides the next. */
const FAN_RISE = 1.2;
const MAX_PARTS = 16;

/** A binding from the names and shapes of the sensors, and from how their values behave. */
export function guessBinding(spec: BehaviorSpec, sample: readonly Chunk[]): SceneBinding {
  const parts = spec.sensors.map((sensor, index): Parts => {
    if (sensor.layout) return { sensors: [guessImage(sensor)], fans: [], bodies: [] };
    return sensor.shape.length === 2
      ? guessBuffer(sensor, index)
      : guessVector(sensor, index, stretchesOf(sample, index));
  });
  const fans = parts.flatMap(({ fans }) => fans).slice(0, MAX_PARTS);
  return sceneBindingSchema.parse({
    sensors: parts.flatMap(({ sensors }) => sensors),
    fans: fans.map((fan, level) => ({ ...fan, heights: [0, level * FAN_RISE] })),
    bodies: parts.flatMap(({ bodies }) => bodies).slice(0, MAX_PARTS),
  });
}

function declaredStacks(sensor: Sensor, values: number): number | undefined {
  const { stacks = sensor.name ? 1 : NaN } = stackingOf(sensor);
  return values % stacks === 0 ? stacks : undefined;
}

function guessImage(sensor: Sensor): Parts['sensors'][number] {
  const stacks = declaredStacks(sensor, imageSize(sensor)!.channels);
  return { stacks, view: /grid/i.test(sensor.name) ? 'grid' : 'camera' };
}

/** Entities with few values mostly lead with their place. Longer ones could hold anything. */
function guessBuffer({ name, shape: [, width = 0] }: Sensor, sensor: number): Parts {
  const hasPlace = width >= 2 && width <= 8;
  const position = width % 3 === 0 ? [0, 1, 2] : [0, null, 1];
  const body = { name: name || 'Entities', sensor, position: position as [number, null, number] };
  return { sensors: [{}], fans: [], bodies: hasPlace ? [body] : [] };
}

function guessVector(vector: Sensor, sensor: number, stacked: Stretches): Parts {
  const [size = 0] = vector.shape;
  const stacks = declaredStacks(vector, size) ?? countStacks(stacked, size);
  const width = size / stacks;
  const stretches = stacked.map((rows) => rows.map((row) => row.subarray(-width)));
  const fan =
    stretches.length > 0
      ? findFan(stretches.flat(), width, /Ray|^ray|lidar/.test(vector.name))
      : undefined;
  const isInFan = (channel: number): boolean =>
    fan !== undefined && channel >= fan.start && channel < fan.start + fan.rays * (fan.tags + 2);
  const { names, bodies } = new BodyFinder(
    stretches,
    width,
    sequence(width).filter((channel) => !isInFan(channel)),
  );
  return {
    sensors: [{ stacks, names: names.some(Boolean) ? names : [] }],
    fans: fan
      ? [
          {
            ...fan,
            sensor,
            tags: sequence(fan.tags).map((tag) => `tag ${tag}`),
            ...spreadOf(fan.rays, fan.start === 0 && fan.rays * (fan.tags + 2) === width),
          },
        ]
      : [],
    bodies: bodies.map((body) => ({ ...body, sensor })),
  };
}

/** No file holds the angles. Unity's sensor alternates; a script's own list mostly sweeps. */
function spreadOf(
  rays: number,
  fillsSensor: boolean,
): { order: 'alternating' | 'sweep'; maxDegrees: number } {
  return {
    order: fillsSensor && rays % 2 === 1 ? 'alternating' : 'sweep',
    maxDegrees: rays > 15 ? 120 : 70,
  };
}
