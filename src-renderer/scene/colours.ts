/** Mid tones, which read on both themes. */
const CATEGORIES = [
  '#5b7cfa',
  '#f2994a',
  '#35b979',
  '#ee5d50',
  '#a879e6',
  '#2bb3c7',
  '#e6b422',
  '#e670b0',
  '#8fae3b',
  '#b0805a',
];

export const AGENT_COLOUR = '#5b7cfa';
export const MODEL_COLOUR = '#e0509f';
export const NEUTRAL_COLOUR = '#8a90a0';

export function categoryColour(index: number): string {
  return CATEGORIES[index % CATEGORIES.length]!;
}

export interface LegendEntry {
  readonly name: string;
  readonly colour: string;
}
