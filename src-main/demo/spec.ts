import type { ActionSpec, BehaviorSpec, ImageLayout, Sensor } from './model.ts';

export const RGB = 3;

/** Unity's dimension properties. */
export const Dimension = { Plain: 1, Spatial: 2, Variable: 4 } as const;

const STACK_PREFIX = /^StackingSensor_size(\d+)_/;

export interface ImageSize {
  readonly height: number;
  readonly width: number;
  readonly channels: number;
}

export function valueCount(shape: readonly number[]): number {
  return shape.reduce((product, size) => product * size, 1);
}

/** The sensors whose values, end to end, make a frame's state. */
export function stateSensors({ sensors }: BehaviorSpec): number[] {
  return sensors.flatMap(({ layout }, sensor) => (layout ? [] : sensor));
}

/** In one observation of each. */
export function observationWidth(sensors: readonly Sensor[]): number {
  return sensors.reduce((sum, { shape }) => sum + valueCount(shape), 0);
}

/** Only its name tells that a sensor is stacked, and before ML-Agents 0.25 it has none. */
export function stackingOf({ name }: Sensor): { stacks?: number; innerName: string } {
  const [prefix = '', count] = STACK_PREFIX.exec(name) ?? [];
  return { stacks: count ? Number(count) : undefined, innerName: name.slice(prefix.length) };
}

export function actionWidth({ actionCounts }: BehaviorSpec): number {
  return actionCounts.continuous + actionCounts.discrete;
}

export function maskWidth({ branches }: ActionSpec): number {
  return branches.reduce((sum, size) => sum + size, 0);
}

/** Where each branch begins within a mask. */
export function branchOffsets({ branches }: ActionSpec): number[] {
  let end = 0;
  return branches.map((size) => (end += size) - size);
}

/** The name by which trainer configs know a behaviour. */
export function withoutTeam(behaviorName: string): string {
  return behaviorName.replace(/\?team=-?\d+$/, '');
}

export function imageSize({ shape, layout }: Sensor): ImageSize | undefined {
  if (!layout) return undefined;
  const [first = 0, second = 0, third = 0] = shape;
  return layout === 'chw'
    ? { channels: first, height: second, width: third }
    : { height: first, width: second, channels: third };
}

export function imageShape({ height, width, channels }: ImageSize, layout: ImageLayout): number[] {
  return layout === 'chw' ? [channels, height, width] : [height, width, channels];
}

export function layoutOf(spec: BehaviorSpec): ImageLayout | undefined {
  return spec.sensors.find((sensor) => sensor.layout)?.layout;
}

/** Only the declaration moves: Unity sends the same bytes under either layout. */
export function withLayout(spec: BehaviorSpec, layout: ImageLayout): BehaviorSpec {
  const sensors = spec.sensors.map((sensor): Sensor => {
    const size = imageSize(sensor);
    if (!size || sensor.layout === layout) return sensor;
    // Sorted, the channel property (1) precedes the spatial ones (2).
    const channelsFirst = [...sensor.dimensionProperties].sort((a, b) => a - b);
    const dimensionProperties = layout === 'chw' ? channelsFirst : channelsFirst.reverse();
    return { ...sensor, layout, shape: imageShape(size, layout), dimensionProperties };
  });
  return { ...spec, sensors };
}

export function sensorLabel(spec: BehaviorSpec, index: number): string {
  const name = spec.sensors[index]?.name;
  return name ? `"${name}"` : `observation ${index}`;
}

export function describeShapes(sensors: readonly Pick<Sensor, 'shape'>[]): string {
  return sensors.map(({ shape }) => shape.join('x')).join(', ') || 'none';
}

export function describeActions({ continuous, branches }: ActionSpec): string {
  const parts = [
    ...(continuous > 0 ? [`${continuous} continuous`] : []),
    ...(branches.length > 0 ? [`discrete [${branches.join(', ')}]`] : []),
  ];
  return parts.join(' + ') || 'none';
}

/** All that a trainer compares between a demo and its environment. */
export function specKey({ sensors, actions }: BehaviorSpec): string {
  return `${describeShapes(sensors)} | ${describeActions(actions)}`;
}

/** Equal for demos that a trainer takes as one behaviour's. */
export function behaviorKey(spec: BehaviorSpec): string {
  return `${withoutTeam(spec.name)}\n${specKey(spec)}`;
}

interface Shapes {
  readonly sensors: readonly Pick<Sensor, 'shape'>[];
  readonly actions: ActionSpec;
}

/** What a trainer would trip on, as phrases of the form "ours against theirs". */
export function specDifferences(ours: Shapes, theirs: Shapes): string[] {
  const aspects = {
    observations: (spec: Shapes) => describeShapes(spec.sensors),
    actions: (spec: Shapes) => describeActions(spec.actions),
  };
  return Object.entries(aspects)
    .filter(([, describe]) => describe(ours) !== describe(theirs))
    .map(([aspect, describe]) => `${aspect} ${describe(ours)} against ${describe(theirs)}`);
}

/** Why the frames of two specs cannot share a file. Image layout is no obstacle: it is only declared. */
export function joiningObstacles(ours: BehaviorSpec, theirs: BehaviorSpec): string[] {
  const differences = specDifferences(withLayout(ours, 'chw'), withLayout(theirs, 'chw'));
  const storage = ({ sensors, actionCounts }: BehaviorSpec): string =>
    JSON.stringify([
      sensors.map(({ encoding, channelMapping }) => [encoding, channelMapping]),
      actionCounts,
    ]);
  const isStoredAlike = differences.length > 0 || storage(ours) === storage(theirs);
  return isStoredAlike ? differences : ['another image compression or action length'];
}
