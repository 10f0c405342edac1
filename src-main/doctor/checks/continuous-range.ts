import { RangeList } from '../../demo/ranges.ts';
import { counted, listed, rounded } from '../../demo/words.ts';
import { remapActions } from '../../edit/remap-actions.ts';
import { ActionExtremes } from '../action-extremes.ts';
import { dropSteps, type DataCheck, type Fix } from '../check.ts';

/** Rounding in a game's own arithmetic is no fault. */
const LIMIT = 1.001;

export const continuousRange: DataCheck = ({ actionCounts: { continuous } }) => {
  const extremes = new ActionExtremes(0, continuous);
  const outside = new RangeList();
  const clip: Fix = {
    label: 'Clip them to -1 and 1',
    transform: (recording) =>
      remapActions(recording, {
        convert: (value, index) => (index < continuous ? Math.max(-1, Math.min(1, value)) : value),
      }),
  };
  return {
    observe(chunk) {
      extremes.observe(chunk, (value, _, frame) => {
        if (Math.abs(value) > LIMIT) outside.add(frame);
      });
    },
    conclude() {
      if (outside.count === 0) return [];
      const spans = extremes.lowest.flatMap((low, index) => {
        const high = extremes.highest[index]!;
        const isOutside = Math.max(-low, high) > LIMIT;
        return isOutside ? `action ${index} runs from ${rounded(low)} to ${rounded(high)}` : [];
      });
      const message =
        `A trained agent can only act between -1 and 1, but on ${counted(outside.count, 'step')} ` +
        `the player went further: ${listed(spans, 3)}. Scale the input down in the Heuristic, and ` +
        'up again in OnActionReceived.';

      const choices = { clip, drop: dropSteps(outside) };
      return [
        { code: 'continuous-out-of-range', severity: 'warning', message, frames: outside, choices },
      ];
    },
  };
};
