import { End } from '../../demo/model.ts';
import { counted } from '../../demo/words.ts';
import { dropSteps, type DataCheck } from '../check.ts';
import { isIdleAt, Streaks } from '../streaks.ts';

/** Fifteen seconds at the usual ten decisions a second. */
const LONG_IDLE_STEPS = 150;

export const idleness: DataCheck = () => {
  const idle = new Streaks(LONG_IDLE_STEPS);
  let steps = 0;
  let frames = 0;
  return {
    observe(chunk) {
      for (let row = 0; row < chunk.length; row++) {
        const isStep = chunk.ends[row] === End.None;
        if (isStep) steps++;
        idle.add(frames++, isStep && isIdleAt(chunk, row));
      }
    },
    conclude() {
      if (idle.total === steps) {
        const message =
          `No input was recorded in ${counted(steps, 'step')}, so this teaches an agent to do ` +
          'nothing. Usually the agent has no Heuristic method, or the game window lacked the focus.';
        const drop = {
          label: 'Leave this file out',
          cuts: { frames: [{ start: 0, end: frames }] },
        };
        return [{ code: 'zero-actions', severity: 'warning', message, choices: { drop } }];
      }
      const ranges = idle.long;
      const { count } = ranges;
      if (count === 0) return [];
      return [
        {
          code: 'idle-stretches',
          severity: 2 * count > steps ? 'warning' : 'note',
          message:
            `The action stays zero for ${counted(ranges.length, 'long stretch', 'long stretches')}, ` +
            `${Math.round((100 * count) / steps)}% of all steps. Unless waiting is part of the task, ` +
            'an agent learns to stand still there.',
          frames: ranges,
          choices: { drop: dropSteps(ranges) },
        },
      ];
    },
  };
};
