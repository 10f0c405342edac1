import { withinLimits } from '../../demo/brain.ts';
import { countSteps } from '../../demo/episodes.ts';
import type { BehaviorSpec } from '../../demo/model.ts';
import { RangeList } from '../../demo/ranges.ts';
import { counted, listed, rounded } from '../../demo/words.ts';
import { remapActions } from '../../edit/remap-actions.ts';
import { ActionExtremes } from '../action-extremes.ts';
import { dropSteps, type DataCheck, type Diagnosis, type Fix } from '../check.ts';

interface Branch {
  readonly size: number;
  readonly low: number;
  readonly high: number;
}

export const discreteRange: DataCheck = (spec) => {
  const { branches } = spec.actions;
  const { continuous, discrete } = spec.actionCounts;
  const extremes = new ActionExtremes(continuous, Math.min(discrete, branches.length));
  const outside = new RangeList();
  const faulty = new Set<number>();
  let hasFractions = false;
  return {
    observe(chunk) {
      extremes.observe(chunk, (value, branch, frame) => {
        const isWhole = Number.isInteger(value);
        if (isWhole && value >= 0 && value < branches[branch]!) return;
        hasFractions ||= !isWhole;
        outside.add(frame);
        faulty.add(branch);
      });
    },
    conclude(episodes) {
      if (outside.count === 0) return [];
      const used = branches.map((size, branch) => ({
        size,
        low: extremes.lowest[branch] ?? 0,
        high: extremes.highest[branch] ?? 0,
      }));
      const spans = used.flatMap(({ size, low, high }, branch) =>
        faulty.has(branch)
          ? `branch ${branch} has size ${size} but values from ${rounded(low)} to ${rounded(high)}`
          : [],
      );
      const message =
        `On ${counted(outside.count, 'step')} a choice is not one of its branch's: ` +
        `${listed(spans, 3)}${hasFractions ? ', with fractions' : ''}. Cloning would crash. ` +
        'Only you know what the game means by them, and it must then be changed to match.';
      const choices = {
        ...(hasFractions ? {} : renumberings(spec, used)),
        ...(outside.count < countSteps(episodes) && { drop: dropSteps(outside) }),
      };
      return [
        {
          code: 'discrete-out-of-range',
          severity: 'error',
          message,
          frames: outside,
          choices,
        },
      ];
    },
  };
};

function renumberings(spec: BehaviorSpec, used: readonly Branch[]): Diagnosis['choices'] {
  const renumber = (verb: string, shifts: readonly number[]): Fix => {
    const branches = used.map(({ size, high }, branch) =>
      Math.max(size, high + shifts[branch]! + 1),
    );
    return {
      label: `${verb}, for branches of [${branches.join(', ')}]`,
      transform: (recording) =>
        remapActions(recording, {
          actions: withinLimits({ ...spec.actions, branches }),
          convert: (value, index) => value + (shifts[index - spec.actionCounts.continuous] ?? 0),
        }),
    };
  };
  // Up from below zero, or down where the game counts from 1.
  const shifts = used.map(({ size, low, high }) =>
    low < 0 ? -low : -Math.min(low, Math.max(0, high + 1 - size)),
  );
  return {
    ...(shifts.some(Boolean) && { shift: renumber('Shift the values to start at 0', shifts) }),
    ...(used.every(({ low }) => low >= 0) && {
      widen: renumber(
        'Widen the spec',
        used.map(() => 0),
      ),
    }),
  };
}
