import { counted } from '../demo/words.ts';
import { numbersOf } from './number-list.ts';
import { dispatch, type Handlers, type Operation, type OperationName } from './operations.ts';

function some(noun: string, list: string | undefined, plural = `${noun}s`): string {
  if (list === undefined) return `no ${plural}`;
  return `${/[,-]/.test(list) ? plural : noun} ${list.replace(/\s*,\s*/g, ', ')}`;
}

function bounds({ min, max }: { readonly min?: number; readonly max?: number }): string {
  if (min === undefined) return `at most ${max!}`;
  return max === undefined ? `at least ${min}` : `${min} to ${max}`;
}

const SENTENCES: Handlers<OperationName, undefined, string> = {
  'drop-episodes': ({ episodes }) => `Drop ${some('episode', episodes)}`,
  'keep-episodes': ({ episodes }) => `Keep only ${some('episode', episodes)}`,
  'restore-episodes': ({ episodes }) => `Bring back ${some('episode', episodes)}`,
  'keep-return': (range) => `Keep episodes with a return of ${bounds(range)}`,
  'keep-length': (range) => `Keep episodes of ${bounds(range)} steps`,
  'keep-best': ({ count }) => `Keep the ${counted(count, 'episode')} with the highest return`,
  trim: ({ start = 0, end = 0 }) =>
    `Trim ${counted(start, 'step')} off the start of each episode and ${end} off its end`,
  'cut-steps': ({ first, last }) => `Cut steps ${first} to ${last}`,
  'keep-steps': ({ first, last }) => `Keep only steps ${first} to ${last}`,
  'cut-idle': ({ steps }) => `Cut idle stretches of ${counted(steps, 'step')} or more`,
  'cut-choice': ({ branch, choice }) => `Cut steps that take choice ${choice} of branch ${branch}`,
  'split-at': ({ step }) => `Start a new episode at step ${step}`,
  'split-every': ({ steps }) => `Split episodes every ${counted(steps, 'step')}`,
  'scale-rewards': ({ factor, offset }) =>
    `Multiply rewards by ${factor}${offset ? ` and add ${offset}` : ''}`,
  'replace-rewards': ({ step, final }) =>
    `Replace rewards with ${step} a step${final === undefined ? '' : `, and ${final} where the task ends`}`,
  'select-sensors': ({ sensors }) => `Keep ${some('sensor', sensors)}`,
  'pad-sensor': ({ at, shape, value = 0 }) =>
    `Pad with a new sensor ${at} of shape ${numbersOf(shape).join('x')}, filled with ${value}`,
  'select-channels': ({ sensor, channels }) =>
    `Keep ${some('channel', channels)} of sensor ${sensor}`,
  'pad-channels': ({ sensor, count, at, value = 0 }) =>
    `Pad sensor ${sensor} with ${counted(count, 'channel')} at ${at ?? 'its end'}, filled with ${value}`,
  restack: ({ sensor, stacks }) =>
    `Stack ${counted(stacks, 'frame')} in sensor ${sensor}, with zeros before an episode began`,
  resize: ({ sensor, width, height }) => `Resize sensor ${sensor} to ${width} by ${height} pixels`,
  grey: ({ sensor }) => `Make sensor ${sensor} grey`,
  store: ({ sensor, encoding }) =>
    `Store sensor ${sensor} ${encoding === 'png' ? 'as PNG' : 'uncompressed'}`,
  'select-actions': ({ continuous, branches }) =>
    `Keep ${some('continuous action', continuous)} and ${some('branch', branches, 'branches')}`,
  'pad-actions': ({ continuous = 0, branches }) => {
    const added = [
      continuous > 0 && counted(continuous, 'continuous action'),
      branches !== undefined && `branches of [${numbersOf(branches).join(', ')}]`,
    ];
    return `Pad the actions with ${added.filter(Boolean).join(' and ') || 'nothing'}, always 0`;
  },
  'map-branch': ({ branch, choices, size }) =>
    `Renumber branch ${branch} to ${some('choice', choices)}${size ? `, out of ${size}` : ''}`,
  rename: ({ name }) => `Rename the behaviour to "${name}"`,
};

/** What an operation does, as an imperative. */
export function describeOperation(operation: Operation): string {
  return dispatch(SENTENCES, operation, undefined)!;
}
