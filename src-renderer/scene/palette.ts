import { app } from '../app/app.svelte.ts';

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

/** The theme's colours, for what is drawn on a canvas. */
export interface Palette {
  readonly stage: string;
  readonly panel: string;
  readonly line: string;
  readonly text: string;
  readonly muted: string;
  readonly accent: string;
}

const byTheme = new Map<boolean, Palette>();

/** An effect that calls this runs again when the theme changes. */
export function palette(): Palette {
  const known = byTheme.get(app.isDark);
  if (known) return known;
  const style = getComputedStyle(document.documentElement);
  const read = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  const colours = {
    stage: read('stage'),
    panel: read('panel'),
    line: read('line'),
    text: read('text'),
    muted: read('text-muted'),
    accent: read('accent'),
  };
  byTheme.set(app.isDark, colours);
  return colours;
}

export interface LegendEntry {
  readonly name: string;
  readonly colour: string;
}
