// The sensors that a table's observation columns make.
import { groupBy } from '../../demo/group-by.ts';
import type { BehaviorSpec, Sensor } from '../../demo/model.ts';
import { hasBytePixels } from '../../demo/pixels.ts';
import { Dimension, valueCount } from '../../demo/spec.ts';
import { vectorSensor } from '../../sandbox/game.ts';
import { sensorKeys } from '../description.ts';
import { stemOf } from './roles.ts';
import { badTable, type Column } from './table.ts';

const MAX_CHANNELS_LAST = 4;
const { Plain, Spatial } = Dimension;

export interface SensorColumns {
  /** In the layout of the table. */
  readonly sensor: Sensor;
  readonly columns: readonly number[];
  /** Whether its values run to 255, and not to 1. */
  readonly isBytePicture: boolean;
}

/** Each array of two axes or more is a sensor. All other values make one vector. */
export function inferSensors(all: readonly Column[], indexes: readonly number[]): SensorColumns[] {
  const flat = indexes.filter((index) => all[index]!.shape.length < 2);
  const arrays = indexes
    .filter((index) => all[index]!.shape.length >= 2)
    .map((index) => arraySensor(all[index]!, index));
  // The vector comes last, as it does in Unity beside cameras and rays.
  const vector = { sensor: vectorSensor(widthOf(all, flat)), columns: flat, isBytePicture: false };
  return flat.length > 0 ? [...arrays, vector] : arrays;
}

/** The sensors of an export's description, or nothing if the columns no longer fit them. */
export function describedSensors(
  all: readonly Column[],
  indexes: readonly number[],
  spec: BehaviorSpec,
): SensorColumns[] | undefined {
  const keyOf = (index: number): string => stemOf(all[index]!).split('.')[1] ?? '';
  const groups = new Map(groupBy(indexes, keyOf).map((group) => [keyOf(group[0]!), group]));
  const sensors = sensorKeys(spec).map((key, index) => {
    const [sensor, columns] = [spec.sensors[index]!, groups.get(key) ?? []];
    return { sensor, columns, isBytePicture: hasBytePixels(sensor) };
  });
  const fits = ({ sensor, columns }: SensorColumns): boolean =>
    columns.length > 0 && widthOf(all, columns) === valueCount(sensor.shape);
  return groups.size === sensors.length && sensors.every(fits) ? sensors : undefined;
}

/** The same sensors over the columns of the next observation. */
export function nextSensors(
  all: readonly Column[],
  indexes: readonly number[],
  sensors: readonly SensorColumns[],
): SensorColumns[] {
  const next = inferSensors(all, indexes);
  const shapes = (list: readonly SensorColumns[]): string =>
    list.map(({ sensor }) => sensor.shape.join('x')).join(', ');
  if (shapes(next) === shapes(sensors)) return next;
  throw badTable(
    `Its observations are ${shapes(sensors)}, but its next observations ${shapes(next)}.`,
    'Name the columns of both (--map next-observation=NAME).',
  );
}

export function widthOf(all: readonly Column[], indexes: readonly number[]): number {
  return indexes.reduce((sum, index) => sum + valueCount(all[index]!.shape), 0);
}

function arraySensor({ name, shape, type }: Column, index: number): SensorColumns {
  const isBytePicture = type === 'byte' && shape.length <= 3;
  const plain = { ...vectorSensor(0, name), shape, dimensionProperties: shape.map(() => Plain) };
  if (shape.length !== 3 && !isBytePicture) {
    return { sensor: plain, columns: [index], isBytePicture };
  }
  const axes = shape.length === 2 ? [1, ...shape] : shape;
  const isChannelsLast = axes[2]! <= MAX_CHANNELS_LAST && axes[2]! < axes[0]!;
  const sensor: Sensor = {
    ...plain,
    shape: axes,
    encoding: isBytePicture ? 'png' : 'floats',
    layout: isChannelsLast ? 'hwc' : 'chw',
    dimensionProperties: isChannelsLast ? [Spatial, Spatial, Plain] : [Plain, Spatial, Spatial],
  };
  return { sensor, columns: [index], isBytePicture };
}
