import { LIMITS } from '../demo/limits.ts';
import type { Recording, Sensor } from '../demo/model.ts';
import { sequence } from '../demo/sequence.ts';
import { Dimension, valueCount } from '../demo/spec.ts';
import { counted } from '../demo/words.ts';
import { mapColumns, mapSensor } from './map-sensor.ts';
import { misfit, requireAmong } from './misfit.ts';
import { NOTHING, numbersOf } from './number-list.ts';
import { EDIT_LIMITS, type Handlers, type Operation } from './operations.ts';
import { formOf, withForm } from './sensor-form.ts';

/** Unity's dimension properties, by rank: a vector, and a buffer of entities. */
const DIMENSION_PROPERTIES: Partial<Record<number, number[]>> = {
  1: [Dimension.Plain],
  2: [Dimension.Variable, Dimension.Plain],
};

type SensorEdit = 'select-sensors' | 'pad-sensor' | 'select-channels' | 'pad-channels' | 'restack';
type OnSensor = Extract<Operation, { sensor: number }>;

export const SENSOR_EDITS: Handlers<SensorEdit, Recording, Recording> = {
  'select-sensors'(operation, { spec, chunks }) {
    const kept = numbersOf(operation.sensors);
    requireAmong(operation, 'sensor', kept, spec.sensors.length);
    if (new Set(kept).size < kept.length) throw misfit(operation, 'it lists a sensor twice');
    const select = <Item>(items: readonly Item[]): Item[] => kept.map((index) => items[index]!);
    return {
      spec: { ...spec, sensors: select(spec.sensors) },
      chunks: mapColumns(chunks, 0, ({ observations }) => select(observations)),
    };
  },

  'pad-sensor'(operation, { spec, chunks }) {
    const { at, value = 0, name = 'Padding' } = operation;
    const shape = numbersOf(operation.shape);
    const count = valueCount(shape);
    const dimensionProperties = DIMENSION_PROPERTIES[shape.length];
    requireAmong(operation, 'position', [at], spec.sensors.length + 1);
    if (!dimensionProperties || count === 0) {
      throw misfit(
        operation,
        'only a vector or a buffer, of one or two sizes above 0, can be added',
      );
    }
    if (spec.sensors.length >= LIMITS.sensors) {
      throw misfit(operation, `a behaviour may have ${LIMITS.sensors} sensors at most`);
    }
    requireStorable(operation, count);
    const sensor: Sensor = {
      name,
      shape,
      dimensionProperties,
      encoding: 'floats',
      channelMapping: [],
      isGoal: false,
    };
    return {
      spec: { ...spec, sensors: inserted(spec.sensors, at, [sensor]) },
      chunks: mapColumns(chunks, count, ({ observations, length }) =>
        inserted(observations, at, [new Float32Array(length * count).fill(value)]),
      ),
    };
  },

  'select-channels'(operation, recording) {
    const kept = numbersOf(operation.channels);
    requireAmong(operation, 'channel', kept, formOf(sensorOf(operation, recording)).channels);
    return gatherChannels(operation, recording, kept, 0);
  },

  'pad-channels'(operation, recording) {
    const sensor = sensorOf(operation, recording);
    const { channels } = formOf(sensor);
    const { count, at = channels, value = 0 } = operation;
    requireAmong(operation, 'position', [at], channels + 1);
    if (sensor.encoding === 'png' && (value < 0 || value > 1)) {
      throw misfit(operation, 'a PNG holds values from 0 to 1 only');
    }
    const sources = inserted(sequence(channels), at, sequence(count).fill(NOTHING));
    return gatherChannels(operation, recording, sources, value);
  },

  restack(operation, recording) {
    const sensor = sensorOf(operation, recording);
    const form = formOf(sensor);
    const { stacks, from: oldStacks = form.stacks } = operation;
    const oldWidth = form.stacks * form.channels;
    const channels = oldWidth / oldStacks;
    if (sensor.shape.length === 2) throw misfit(operation, 'Unity stacks no buffer sensor');
    if (!Number.isInteger(channels)) {
      throw misfit(operation, `${counted(oldWidth, 'channel')} do not make ${oldStacks} frames`);
    }
    const width = stacks * channels;
    requireStorable(operation, form.rows * width);
    // The newest frames are the observation's own. Older ones come from the observation before.
    const older = Math.max(0, width - oldWidth);
    let previous: Float32Array = new Float32Array();
    const next = withForm(sensor, stacks, channels);
    return mapSensor(recording, operation.sensor, next, (from, to, place) => {
      const shift = place === 'stand-in' ? 0 : channels;
      for (let row = 0; row < form.rows; row++) {
        for (let index = row * width; place !== 'first' && index < row * width + older; index++) {
          to[index] = previous[index + shift]!;
        }
        for (let back = 1; back <= width - older; back++) {
          to[(row + 1) * width - back] = from[(row + 1) * oldWidth - back]!;
        }
      }
      previous = to;
    });
  },
};

export function sensorOf(operation: OnSensor, { spec }: Recording): Sensor {
  requireAmong(operation, 'sensor', [operation.sensor], spec.sensors.length);
  return spec.sensors[operation.sensor]!;
}

export function requireStorable(operation: Operation, values: number): void {
  if (values <= EDIT_LIMITS.observationValues) return;
  const most = counted(EDIT_LIMITS.observationValues, 'value');
  throw misfit(operation, `an observation may hold ${most} at most`);
}

/** `sources` names the old channel for each new one, in every row and stacked frame alike. */
function gatherChannels(
  operation: OnSensor,
  recording: Recording,
  sources: readonly number[],
  padding: number,
): Recording {
  const sensor = sensorOf(operation, recording);
  const { rows, stacks, channels } = formOf(sensor);
  requireStorable(operation, rows * stacks * sources.length);
  const next = withForm(sensor, stacks, sources.length);
  return mapSensor(recording, operation.sensor, next, (from, to) => {
    for (let frame = 0, index = 0; frame < rows * stacks; frame++) {
      for (const source of sources) {
        to[index++] = source === NOTHING ? padding : from[frame * channels + source]!;
      }
    }
  });
}

function inserted<Item>(items: readonly Item[], at: number, added: readonly Item[]): Item[] {
  return [...items.slice(0, at), ...added, ...items.slice(at)];
}
