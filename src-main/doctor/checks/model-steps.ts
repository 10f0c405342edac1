import { countSteps } from '../../demo/episodes.ts';
import { RangeList } from '../../demo/ranges.ts';
import { counted } from '../../demo/words.ts';
import type { DataCheck } from '../check.ts';

export const modelSteps: DataCheck = () => {
  const byModel = new RangeList();
  return {
    observe({ byModel: marks, start }) {
      for (let row = marks.indexOf(1); row >= 0; row = marks.indexOf(1, row + 1))
        byModel.add(start + row);
    },
    conclude(episodes) {
      const own = countSteps(episodes) - byModel.count;
      if (byModel.count === 0) return [];
      const message =
        `A model played ${counted(byModel.count, 'step')}, and you took over for ${counted(own, 'step')}. ` +
        'An export takes only your stretches, each as an episode of its own, unless you say otherwise.';
      const choices = {
        drop: { label: "Drop the model's steps", cuts: { actions: byModel } },
        keep: { label: "Keep the model's steps too" },
      };
      return [{ code: 'model-steps', severity: 'note', message, frames: byModel, choices }];
    },
  };
};
