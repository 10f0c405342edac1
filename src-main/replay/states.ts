import { Missing, type BehaviorSpec, type Chunk } from '../demo/model.ts';
import { valueCount } from '../demo/spec.ts';
import { pixelsOrNaN } from './pages.ts';

/** How many values in all go into a search for principal axes. */
export const STATE_VALUES = 2 ** 18;

export function stateWidth(spec: BehaviorSpec, sensors: readonly number[]): number {
  return sensors.reduce((sum, sensor) => sum + valueCount(spec.sensors[sensor]!.shape), 0);
}

/** The states of the frames whose number is a multiple of `every`. */
export function statesOf(
  spec: BehaviorSpec,
  chunk: Chunk,
  sensors: readonly number[],
  every: number,
): Float32Array[] {
  const width = stateWidth(spec, sensors);
  const states = [];
  for (let row = (every - (chunk.start % every)) % every; row < chunk.length; row += every) {
    const state = new Float32Array(width);
    let offset = 0;
    for (const index of sensors) {
      const [sensor, column] = [spec.sensors[index]!, chunk.observations[index]!];
      const count = valueCount(sensor.shape);
      state.set(
        Array.isArray(column)
          ? pixelsOrNaN(sensor, column[row]!)
          : column.subarray(row * count, (row + 1) * count),
        offset,
      );
      offset += count;
    }
    if (!(chunk.missing[row]! & Missing.Observation)) states.push(state);
  }
  return states;
}
