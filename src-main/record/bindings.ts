import * as z from 'zod/mini';
import type { ActionSpec, BehaviorSpec } from '../demo/model.ts';
import { withoutTeam } from '../demo/spec.ts';

const share = z.number().check(z.gte(0), z.lte(0.95));

const bindingSchema = z.object({
  /**
   * `key:` and a key code, `mouse:` or `pad:` and a button, or half an axis such as `pad:axis0+`.
   * Each has a level from 0 to 1.
   */
  control: z.string(),
  /** An index into the action, continuous values first. */
  action: z.int().check(z.gte(0)),
  /** The continuous value at full level, or the discrete choice. */
  value: z.number(),
  /** `press` acts for one decision; `toggle` until it is pressed again. */
  mode: z.enum(['hold', 'press', 'toggle']),
});

export const controlSchemeSchema = z.object({
  bindings: z.array(bindingSchema).check(z.maxLength(1024)),
  /** The share of a stick's travel that counts as rest. */
  deadZone: share,
  /** The share of its last value that a continuous action keeps at each decision. */
  smoothing: share,
});

export type Binding = z.infer<typeof bindingSchema>;
export type ControlScheme = z.infer<typeof controlSchemeSchema>;

const CONTROLS = {
  up: ['key:KeyW', 'key:ArrowUp', 'pad:axis1-', 'pad:button12'],
  down: ['key:KeyS', 'key:ArrowDown', 'pad:axis1+', 'pad:button13'],
  left: ['key:KeyA', 'key:ArrowLeft', 'pad:axis0-', 'pad:button14'],
  right: ['key:KeyD', 'key:ArrowRight', 'pad:axis0+', 'pad:button15'],
  aimLeft: ['key:KeyQ', 'pad:axis2-'],
  aimRight: ['key:KeyE', 'pad:axis2+'],
  aimUp: ['key:KeyI', 'pad:axis3-'],
  aimDown: ['key:KeyJ', 'pad:axis3+'],
  first: ['key:Space', 'pad:button0'],
  second: ['key:KeyF', 'pad:button1'],
  third: ['key:KeyC', 'pad:button2'],
  fourth: ['key:KeyV', 'pad:button3'],
} as const;
type Gesture = keyof typeof CONTROLS;

/** For each value of the action: the gestures for +1 and -1, or for choices 1, 2 and so on. */
type Layout = readonly (readonly Gesture[])[];

/** The keys of the stock examples' own heuristics, and the sandbox's, by name and action count. */
const KNOWN_LAYOUTS: Readonly<Record<string, Layout>> = {
  Ball: [
    ['left', 'right'],
    ['up', 'down'],
  ],
  '3DBall': [
    ['left', 'right'],
    ['up', 'down'],
  ],
  '3DBallHard': [
    ['left', 'right'],
    ['up', 'down'],
  ],
  Basic: [['left', 'right']],
  Hallway: [['up', 'down', 'right', 'left']],
  Pyramids: [['up', 'down', 'right', 'left']],
  PushBlock: [['up', 'down', 'right', 'left', 'aimLeft', 'aimRight']],
  GridFoodCollector: [['up', 'down'], ['aimRight', 'aimLeft'], ['right', 'left'], ['first']],
};

export function defaultScheme({
  name,
  actions,
}: Pick<BehaviorSpec, 'name' | 'actions'>): ControlScheme {
  const known = new Map(Object.entries(KNOWN_LAYOUTS)).get(withoutTeam(name));
  const fits = known?.length === actions.continuous + actions.branches.length;
  const bindings = (fits ? known : guessLayout(actions)).flatMap((gestures, action) =>
    gestures.flatMap((gesture, index) => {
      const value = action < actions.continuous ? 1 - 2 * index : index + 1;
      return CONTROLS[gesture].map((control): Binding => ({
        control,
        action,
        value,
        mode: 'hold',
      }));
    }),
  );
  return { bindings, deadZone: 0.15, smoothing: 0 };
}

function guessLayout({ continuous, branches }: ActionSpec): Layout {
  const free = new Set(Object.keys(CONTROLS) as Gesture[]);
  const claim = (wanted: readonly Gesture[], count: number): Gesture[] =>
    wanted
      .filter((gesture) => free.has(gesture))
      .slice(0, count)
      .filter((gesture) => free.delete(gesture));
  const axes: Gesture[] = [
    'right',
    'left',
    'up',
    'down',
    'aimRight',
    'aimLeft',
    'aimUp',
    'aimDown',
  ];
  const buttons: Gesture[] = ['first', 'second', 'third', 'fourth'];
  return [
    ...Array.from({ length: continuous }, () => claim(axes, 2)),
    ...branches.map((size) =>
      claim(size === 2 ? [...buttons, ...free] : [...free], Math.max(0, size - 1)),
    ),
  ];
}
