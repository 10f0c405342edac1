import type { Entry } from '../unity/behaviors.ts';
import type { Action } from '../unity/link.ts';
import type { Binding, ControlScheme } from './bindings.ts';
import { allowedChoices } from './drivers.ts';

/** Every control that is not at rest, with its level from 0 to 1. */
export type Levels = Readonly<Record<string, number>>;

/** An axis counts as a button past this. */
const PRESSED = 0.5;
/** Smoothing would otherwise never quite return to rest. */
const REST = 0.001;

/** Turns a person's input, which comes at any time, into actions at decisions. */
export class Controls {
  #levels = new Map<string, number>();
  /** The presses since the last decision, so that a tap between two still counts. */
  readonly #taps = new Map<string, number>();
  readonly #toggled = new Set<string>();
  /** Oldest press first. Where two choices compete for a branch, the newer wins. */
  readonly #order = new Set<string>();
  #smoothed: number[] = [];

  update(levels: Levels): void {
    const previous = this.#levels;
    this.#levels = new Map(Object.entries(levels));
    for (const [control, level] of this.#levels) {
      if (level <= PRESSED || (previous.get(control) ?? 0) > PRESSED) continue;
      this.#taps.set(control, level);
      if (!this.#toggled.delete(control)) this.#toggled.add(control);
      this.#order.delete(control);
      this.#order.add(control);
    }
  }

  /** Lets go of everything, toggles and waiting taps included. */
  release(): void {
    this.#levels.clear();
    this.#taps.clear();
    this.#toggled.clear();
  }

  /** Forgets presses that were not meant for the game, as during a pause. */
  dropTaps(): void {
    this.#taps.clear();
  }

  /** Whether one of the scheme's controls was pressed since the last decision. */
  hasTap({ bindings }: ControlScheme): boolean {
    return bindings.some(({ control }) => this.#taps.has(control));
  }

  /** Whether the person has a hand on any of the scheme's controls. */
  isTouched(scheme: ControlScheme): boolean {
    return scheme.bindings.some((binding) => this.#strength(binding, scheme) > 0);
  }

  /** The action for one decision. It uses up the taps. */
  sample(entry: Entry, scheme: ControlScheme): Action {
    const { continuous } = entry.behavior.spec.actions;
    const order = [...this.#order];
    const bindingsOf = (action: number): Binding[] =>
      scheme.bindings.filter((binding) => binding.action === action);

    this.#smoothed = Array.from({ length: continuous }, (_, action) => {
      const sum = bindingsOf(action).reduce(
        (total, binding) => total + binding.value * this.#strength(binding, scheme),
        0,
      );
      const target = Math.max(-1, Math.min(1, sum));
      const value = target + scheme.smoothing * ((this.#smoothed[action] ?? 0) - target);
      return Math.abs(value) < REST ? 0 : value;
    });
    const choices = allowedChoices(entry).map((allowed, branch) => {
      const [newest] = bindingsOf(continuous + branch)
        .filter(
          (binding) =>
            allowed.includes(binding.value) && this.#strength(binding, { deadZone: 0 }) > PRESSED,
        )
        .sort((a, b) => order.indexOf(b.control) - order.indexOf(a.control));
      return newest?.value ?? allowed[0] ?? 0;
    });
    this.#taps.clear();
    return [...this.#smoothed, ...choices];
  }

  #strength({ control, mode }: Binding, { deadZone }: Pick<ControlScheme, 'deadZone'>): number {
    if (mode === 'toggle') return Number(this.#toggled.has(control));
    if (mode === 'press') return Number(this.#taps.has(control));
    const held = this.#levels.get(control) ?? 0;
    const level = held > deadZone ? held : (this.#taps.get(control) ?? 0);
    return Math.max(0, (level - deadZone) / (1 - deadZone));
  }
}
