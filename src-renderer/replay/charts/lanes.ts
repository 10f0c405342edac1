import type { BehaviorSpec, Series } from '#service';
import { categoryColour, MODEL_COLOUR } from '../../scene/colours.ts';
import { MAX_CHARTED, type Channel } from './channels.svelte.ts';

export interface Line {
  /** What to read from the file, or a value for each frame. */
  readonly series: Series | Float32Array;
  readonly colour: string;
  /** Moves values to where they are drawn. */
  readonly place?: (value: number) => number;
}

/** Lines that share a vertical scale. */
export interface Lane {
  readonly title: string;
  readonly lines: readonly Line[];
  /** Shown in place of the range of its values. */
  readonly detail?: string;
  readonly isFilled?: boolean;
  /** Each value holds until the next, as a choice does. */
  readonly isStepped?: boolean;
}

/** What only some replays have. */
interface Extras {
  readonly hasGroups: boolean;
  readonly hasModelSteps: boolean;
  readonly disagreements?: Float32Array;
}

export function lanesOf(
  spec: BehaviorSpec,
  channels: readonly Channel[],
  { hasGroups, hasModelSteps, disagreements }: Extras,
): Lane[] {
  const { continuous, discrete } = spec.actionCounts;
  const first = <Item>(count: number, item: (index: number) => Item): Item[] =>
    Array.from({ length: Math.min(count, MAX_CHARTED) }, (_, index) => item(index));
  const green = categoryColour(2);
  const lanes: Lane[] = [
    {
      title: 'Who drove',
      detail: 'filled: the person',
      isFilled: true,
      isStepped: true,
      lines: hasModelSteps
        ? [{ series: { kind: 'byModel' }, colour: categoryColour(0), place: (value) => 1 - value }]
        : [],
    },
    {
      title: 'Disagreement',
      isFilled: true,
      lines: disagreements ? [{ series: disagreements, colour: MODEL_COLOUR }] : [],
    },
    {
      title: 'Reward',
      detail: hasGroups ? "own and group's" : undefined,
      isStepped: true,
      lines: [
        ...(hasGroups
          ? [{ series: { kind: 'groupReward' }, colour: categoryColour(4) } as const]
          : []),
        { series: { kind: 'reward' }, colour: green },
      ],
    },
    { title: 'Return', isFilled: true, lines: [{ series: { kind: 'return' }, colour: green }] },
    {
      title: continuous > MAX_CHARTED ? `Actions 0 to ${MAX_CHARTED - 1}` : 'Actions',
      lines: first(continuous, (index) => ({
        series: { kind: 'action', index },
        colour: categoryColour(index),
      })),
    },
    {
      title: 'Choices',
      detail: discrete > 1 ? 'a row per branch' : '',
      isStepped: true,
      lines: first(discrete, (branch) => ({
        series: { kind: 'action', index: continuous + branch },
        colour: categoryColour(continuous + branch),
        place: (choice) => choice / Math.max(2, spec.actions.branches[branch] ?? 0) - branch,
      })),
    },
    {
      title: 'Observations',
      lines: channels.map((channel, place) => ({
        series: { kind: 'observation', ...channel },
        colour: categoryColour(place),
      })),
    },
  ];
  return lanes.filter(({ lines }) => lines.length > 0);
}
