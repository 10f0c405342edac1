import { app } from '../app/app.svelte.ts';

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
