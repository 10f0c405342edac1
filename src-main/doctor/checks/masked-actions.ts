import { RangeList } from '../../demo/ranges.ts';
import { branchOffsets, maskWidth } from '../../demo/spec.ts';
import { counted } from '../../demo/words.ts';
import { ActionExtremes } from '../action-extremes.ts';
import { dropSteps, type DataCheck } from '../check.ts';

export const maskedActions: DataCheck = ({ actions, actionCounts: { continuous, discrete } }) => {
  const offsets = branchOffsets(actions);
  const width = maskWidth(actions);
  const taken = new ActionExtremes(continuous, Math.min(discrete, offsets.length));
  const forbidden = new RangeList();
  return {
    observe(chunk) {
      if (!chunk.masks.includes(1)) return;
      taken.observe(chunk, (choice, branch, frame) => {
        const isInBranch = choice >= 0 && choice < actions.branches[branch]!;
        const mask = (frame - chunk.start) * width + offsets[branch]!;
        if (isInBranch && chunk.masks[mask + choice]) forbidden.add(frame);
      });
    },
    conclude() {
      if (forbidden.count === 0) return [];
      const message =
        `On ${counted(forbidden.count, 'step')} the player chose an action that the game had ` +
        'masked. The agent can never make that choice there, so those steps teach it nothing useful.';
      const choices = { drop: dropSteps(forbidden) };
      return [{ code: 'masked-actions', severity: 'warning', message, frames: forbidden, choices }];
    },
  };
};
