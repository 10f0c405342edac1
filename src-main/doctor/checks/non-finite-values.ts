import { RangeList } from '../../demo/ranges.ts';
import { sensorLabel } from '../../demo/spec.ts';
import { counted, listed } from '../../demo/words.ts';
import type { DataCheck } from '../check.ts';

export const nonFiniteValues: DataCheck = (spec) => {
  const frames = new RangeList();

  const affected = new RangeList();
  const places = new Set<string>();

  /** Flags the rows of `column` that hold a NaN or an infinity. */
  function flag(column: Float32Array, rows: Uint8Array, bit: number, place: string): void {
    const width = column.length / rows.length;
    for (let index = 0; index < column.length; index++) {
      if (Number.isFinite(column[index])) continue;
      rows[Math.floor(index / width)]! |= bit;
      places.add(place);
    }
  }

  return {
    observe(chunk) {
      const [FRAME, ACTION] = [1, 2];
      const rows = new Uint8Array(chunk.length);
      chunk.observations.forEach((column, sensor) => {
        if (!Array.isArray(column)) flag(column, rows, FRAME, sensorLabel(spec, sensor));
      });
      flag(chunk.rewards, rows, FRAME, 'the reward');
      flag(chunk.groupRewards, rows, FRAME, 'the group reward');
      flag(chunk.actions, rows, ACTION, 'the action');
      for (let row = 0; places.size > 0 && row < chunk.length; row++) {
        if (!rows[row]) continue;
        if (rows[row]! & FRAME) frames.add(chunk.start + row);
        affected.add(chunk.start + row);
      }
    },
    conclude() {
      if (affected.count === 0) return [];
      return [
        {
          code: 'non-finite-values',
          severity: 'error',
          message:
            `NaN or infinity occurs in ${listed([...places])}, on ${counted(affected.count, 'step')}. ` +
            'A trainer cannot use them. Look for a division by zero in the game.',
          frames: affected,
          fix: {
            label: 'Drop those steps, and end an episode at each',
            cuts: { frames, actions: affected },
          },
        },
      ];
    },
  };
};
