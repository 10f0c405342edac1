import type { ActionSpec, BehaviorSpec, Sensor } from '../demo/model.ts';
import { sequence } from '../demo/sequence.ts';
import { describeShapes, imageSize, RGB, sensorLabel, withLayout } from '../demo/spec.ts';
import { NOTHING, toList } from './number-list.ts';
import type { Operation } from './operations.ts';
import { formOf, lastingName, withForm, type SensorForm } from './sensor-form.ts';

/** The remap that gives a recording another spec. */
export interface SpecFit {
  /** Those for which `isPadding` holds invent values, and need the owner's word. */
  readonly operations: Operation[];
  /** Sentences on what a spec cannot tell, and the operations take for granted. */
  readonly assumptions: string[];
  /** Sentences on what no remap is offered for. With any, the operations are not enough. */
  readonly obstacles: string[];
}

/**
 * Works out the operations after which `from` has the shapes, compression and actions of `to`.
 * Image layout is left to the target, and the behaviour's name alone, since no loader compares it.
 */
export function fitSpec(from: BehaviorSpec, to: BehaviorSpec): SpecFit {
  const fit: SpecFit = { operations: [], assumptions: [], obstacles: [] };
  fitSensors(withLayout(from, 'chw'), withLayout(to, 'chw'), fit);
  fitActions(from.actions, to.actions, fit);
  const { continuous, discrete } = from.actionCounts;
  if (continuous !== from.actions.continuous || discrete !== from.actions.branches.length) {
    fit.obstacles.push('Its actions do not match their own spec (action-length).');
  }
  return fit;
}

/** From the surest sign that two sensors are the same one to the weakest. */
const LIKENESSES: readonly ((a: Sensor, b: Sensor) => boolean)[] = [
  (a, b) => a.name !== '' && a.name === b.name,
  (a, b) => lastingName(a) !== '' && lastingName(a) === lastingName(b),
  (a, b) => a.shape.join() === b.shape.join(),
  (a, b) => lastingName(a) === '' || lastingName(b) === '' || a.layout !== undefined,
];

/** For each wanted sensor, the index of the recorded one that becomes it, or `NOTHING`. */
function matchSensors(recorded: readonly Sensor[], wanted: readonly Sensor[]): number[] {
  const matches = wanted.map(() => NOTHING);
  const taken = new Set<number>();
  for (const isLike of LIKENESSES) {
    wanted.forEach((goal, index) => {
      if (matches[index] !== NOTHING) return;
      const match = recorded.findIndex(
        (sensor, at) =>
          !taken.has(at) && sensor.shape.length === goal.shape.length && isLike(sensor, goal),
      );
      taken.add((matches[index] = match));
    });
  }
  return matches;
}

function fitSensors(from: BehaviorSpec, to: BehaviorSpec, fit: SpecFit): void {
  const matches = matchSensors(from.sensors, to.sensors);
  const kept = matches.filter((match) => match !== NOTHING);
  if (kept.length === 0 && from.sensors.length + to.sensors.length > 0) {
    fit.obstacles.push('The two have no sensor in common.');
    return;
  }
  if (kept.join() !== sequence(from.sensors.length).join()) {
    fit.operations.push({ op: 'select-sensors', sensors: toList(kept) });
  }
  to.sensors.forEach((goal, index) => {
    const label = sensorLabel(to, index);
    const match = matches[index]!;
    const sensor = from.sensors[match];
    if (sensor) {
      const isSure = sensor.name ? lastingName(sensor) === lastingName(goal) : match === index;
      if (!isSure && (goal.name || match !== index)) {
        fit.assumptions.push(`Takes ${sensorLabel(from, match)} for ${label}.`);
      }
      fitSensor(sensor, goal, { index, label }, fit);
    } else if (goal.layout) {
      fit.obstacles.push(`The camera ${label} (${describeShapes([goal])}) was never recorded.`);
    } else {
      const name = goal.name === '' ? {} : { name: goal.name };
      fit.operations.push({ op: 'pad-sensor', at: index, shape: goal.shape.join(), ...name });
    }
  });
}

/** A sensor with no name is taken for a stack of the other's frames, where its size allows. */
function likelyForm(sensor: Sensor, other: Sensor): SensorForm {
  const [form, { stacks, channels }] = [formOf(sensor), formOf(other)];
  // Unity gives every stack of PNGs a mapping.
  const mayBeStack = sensor.encoding === 'floats' || sensor.channelMapping.length > 0;
  const isStack = sensor.name === '' && mayBeStack && stacks > 1 && form.channels % channels === 0;
  return isStack ? { ...form, stacks: form.channels / channels, channels } : form;
}

function fitSensor(
  sensor: Sensor,
  goal: Sensor,
  { index, label }: { index: number; label: string },
  fit: SpecFit,
): void {
  const [have, want] = [likelyForm(sensor, goal), likelyForm(goal, sensor)];
  const [size, goalSize] = [imageSize(sensor), imageSize(goal)];
  const refuse = (reason: string): void => {
    const shapes = `${describeShapes([sensor])} cannot become ${describeShapes([goal])}`;
    fit.obstacles.push(`For ${label}, ${shapes}: ${reason}.`);
  };
  const on = { sensor: index };
  let mapping = sensor.channelMapping;

  if (have.stacks !== want.stacks) {
    fit.operations.push({ op: 'restack', ...on, stacks: want.stacks, from: have.stacks });
  }
  if (have.channels !== want.channels) {
    if (size && have.channels === RGB && want.channels === 1) {
      fit.operations.push({ op: 'grey', ...on });
    } else if (size && have.channels === 1 && want.channels === RGB) {
      refuse('its colours were never recorded');
    } else if (/RayPerception/.test(sensor.name + goal.name)) {
      refuse('only you know which rays or tags changed, so select and pad its channels yourself');
    } else {
      const count = want.channels - have.channels;
      fit.operations.push(
        count > 0
          ? { op: 'pad-channels', ...on, count }
          : { op: 'select-channels', ...on, channels: toList(sequence(want.channels)) },
      );
      fit.assumptions.push(`Takes the ${changed(count)} channels of ${label} for its last ones.`);
    }
  }
  if (have.stacks !== want.stacks || have.channels !== want.channels) {
    mapping = withForm(sensor, want.stacks, want.channels).channelMapping;
  }
  if (!size || !goalSize) {
    if (have.rows !== want.rows) refuse('the number of entities differs');
    return;
  }
  const { width, height } = goalSize;
  if (size.width !== width || size.height !== height) {
    fit.operations.push({ op: 'resize', ...on, width, height });
    fit.assumptions.push(`Takes ${label} to show the same view at either size.`);
  }
  const { encoding, channelMapping } = goal;
  if (
    sensor.encoding !== encoding ||
    (encoding === 'png' && mapping.join() !== channelMapping.join())
  ) {
    const given = encoding === 'png' && channelMapping.length > 0;
    fit.operations.push({
      op: 'store',
      ...on,
      encoding,
      ...(given && { mapping: toList(channelMapping) }),
    });
  }
}

function fitActions(from: ActionSpec, to: ActionSpec, fit: SpecFit): void {
  const continuous = Math.min(from.continuous, to.continuous);
  const branches = Math.min(from.branches.length, to.branches.length);
  if (continuous + branches === 0) {
    const isAlike = [from, to].every((each) => each.continuous + each.branches.length === 0);
    if (!isAlike) fit.obstacles.push('The two have no action in common.');
    return;
  }
  if (continuous < from.continuous || branches < from.branches.length) {
    fit.operations.push({
      op: 'select-actions',
      ...(continuous > 0 && { continuous: toList(sequence(continuous)) }),
      ...(branches > 0 && { branches: toList(sequence(branches)) }),
    });
    fit.assumptions.push('Takes the removed actions for the last of their kind.');
  }
  to.branches.slice(0, branches).forEach((size, branch) => {
    const oldSize = from.branches[branch]!;
    if (size === oldSize) return;
    for (let choice = size; choice < oldSize; choice++) {
      fit.operations.push({ op: 'cut-choice', branch, choice });
    }
    const choices = toList(sequence(oldSize).map((choice) => (choice < size ? choice : NOTHING)));
    fit.operations.push({ op: 'map-branch', branch, choices, size });
    const which = changed(size - oldSize);
    fit.assumptions.push(`Takes the ${which} choices of branch ${branch} for its last ones.`);
  });
  if (continuous < to.continuous || branches < to.branches.length) {
    fit.operations.push({
      op: 'pad-actions',
      ...(continuous < to.continuous && { continuous: to.continuous - continuous }),
      ...(branches < to.branches.length && { branches: to.branches.slice(branches).join() }),
    });
    fit.assumptions.push('Takes the added actions for the last of their kind.');
  }
}

function changed(growth: number): string {
  return growth > 0 ? 'added' : 'removed';
}
