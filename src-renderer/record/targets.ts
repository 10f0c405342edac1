import type { Binding } from '#service';
import type { Subject } from '../scene/frames.ts';
import { actionName, choiceName } from '../scene/names.ts';

/** More choices than this in one branch are no job for a key each. */
const MAX_CHOICES = 64;

/** Something that a control can be bound to: one direction of a continuous action, or one choice. */
export interface ControlTarget {
  readonly label: string;
  readonly action: number;
  readonly value: number;
  readonly isContinuous: boolean;
}

export function targetsOf(subject: Subject): ControlTarget[] {
  const { continuous, branches } = subject.spec.actions;
  const directions = Array.from({ length: continuous }, (_, action) =>
    [1, -1].map((value) => ({
      label: `${actionName(subject, action)} ${value > 0 ? '+' : '−'}`,
      action,
      value,
      isContinuous: true,
    })),
  );
  // Choice 0 is what a branch does while no control is pressed.
  const choices = branches.map((size, branch) =>
    Array.from({ length: Math.min(size, MAX_CHOICES) - 1 }, (_, index) => ({
      label: choiceLabel(subject, continuous + branch, index + 1),
      action: continuous + branch,
      value: index + 1,
      isContinuous: false,
    })),
  );
  return [...directions, ...choices].flat();
}

function choiceLabel(subject: Subject, action: number, choice: number): string {
  const [branch, name] = [actionName(subject, action), choiceName(subject, action, choice)];
  return branch.toLowerCase() === name.toLowerCase() ? branch : `${branch}: ${name}`;
}

/** Whether a binding, or a value that the action has, belongs to the target. */
export function aimsAt(
  target: ControlTarget,
  { action, value }: Pick<Binding, 'action' | 'value'>,
): boolean {
  return (
    action === target.action && (target.isContinuous ? Math.sign(value) : value) === target.value
  );
}
