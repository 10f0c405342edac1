import { withinLimits } from '../../demo/brain.ts';
import type { Recording } from '../../demo/model.ts';
import { describeActions } from '../../demo/spec.ts';
import { remapActions } from '../../edit/remap-actions.ts';
import { ActionExtremes } from '../action-extremes.ts';
import type { DataCheck, Fix } from '../check.ts';

export const actionLength: DataCheck = ({ actions, actionCounts: { continuous, discrete } }) => {
  const declared = { continuous: actions.continuous, discrete: actions.branches.length };
  if (continuous === declared.continuous && discrete === declared.discrete) {
    return { conclude: () => [] };
  }
  const extremes = new ActionExtremes(continuous, discrete);

  const fitSpec = (recording: Recording): Recording => {
    const branches = extremes.highest.map(
      (high, branch) =>
        recording.spec.actions.branches[branch] ?? Math.max(1, Math.floor(high) + 1),
    );
    return remapActions(recording, { actions: withinLimits({ continuous, branches }) });
  };
  const drop: Fix = {
    label: 'Drop the extra values',
    transform: (recording) => remapActions(recording, { counts: declared }),
  };
  const isLonger = continuous >= declared.continuous && discrete >= declared.discrete;
  const widen = { label: 'Widen the spec to the recorded values', transform: fitSpec };
  const narrow = { label: 'Narrow the spec to the recorded values', transform: fitSpec };
  const declaresAny = declared.continuous + declared.discrete > 0;

  return {
    observe(chunk) {
      extremes.observe(chunk);
    },
    conclude: () => [
      {
        code: 'action-length',
        severity: 'error',
        message:
          `The behaviour declares ${describeActions(actions)}, but each recorded action has ` +
          `${continuous} continuous and ${discrete} discrete values. Cloning would crash or learn ` +
          'nonsense. An actuator component, or a Heuristic that returns its own array, causes this.',
        choices: isLonger ? { widen, ...(declaresAny && { drop }) } : { narrow },
      },
    ],
  };
};
