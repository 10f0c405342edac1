// For formats with room for one observation array and one action array.
import type { BehaviorSpec } from '../../demo/model.ts';
import { sensorLabel, valueCount } from '../../demo/spec.ts';
import type { Dataset } from './dataset.ts';
import { actionFields, observationFields, rowsOf, type Field } from './fields.ts';

/** Every sensor, end to end in one vector of floats. */
export function flatObservations(spec: BehaviorSpec): Field {
  return joined(observationFields(spec, true));
}

/** A hybrid action becomes one vector of floats. */
export function flatActions(spec: BehaviorSpec): Field {
  const fields = actionFields(spec);
  return fields.length === 1 ? fields[0]! : joined(fields);
}

export function flatObservationNote(spec: BehaviorSpec, format: string): string {
  let end = 0;
  const places = spec.sensors.map(({ shape }, index) => {
    const start = end;
    end += valueCount(shape);
    return `${sensorLabel(spec, index)} (${shape.join('x')}) at [${start}:${end}]`;
  });
  return `For ${format} an observation is one flat vector of floats: ${places.join(', ')}.`;
}

/** What becomes of hybrid actions, and of all that such a format has no place for. */
export function flatLimits({ spec, profile }: Dataset, format: string, lost: string[]): string[] {
  const { continuous, discrete } = spec.actionCounts;
  const unplaced = [
    ...lost,
    ...(profile.hasMasks ? ['action masks'] : []),
    ...(profile.hasGroups ? ['groups and their rewards'] : []),
    ...(profile.hasModelSteps ? ["the marks on a model's steps"] : []),
  ];
  return [
    continuous > 0 &&
      discrete > 0 &&
      `For ${format} a hybrid action is one vector of floats: the continuous values at [0:${continuous}], then each branch's choice.`,
    unplaced.length > 0 &&
      `Left out, since ${format} has no place for them: ${unplaced.join('; ')}. Minari and npz keep them.`,
  ].filter((note) => note !== false);
}

function joined(fields: readonly Field[]): Field {
  const first = fields[0]!;
  const width = fields.reduce((sum, { shape }) => sum + valueCount(shape), 0);
  if (fields.length === 1) return { ...first, shape: [width] };
  return {
    name: first.name,
    per: first.per,
    dtype: 'float32',
    shape: [width],
    read(stretch, rows) {
      const all = new Float32Array(rows * width);
      let offset = 0;
      for (const field of fields) {
        const [values, own] = [field.read(stretch, rows), valueCount(field.shape)];
        for (let row = 0; row < rows; row++) {
          all.set(rowsOf(values, own, row, 1), row * width + offset);
        }
        offset += own;
      }
      return all;
    },
  };
}
