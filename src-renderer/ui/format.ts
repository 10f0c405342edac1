import { demoStem } from '#vocabulary';

const WHOLE = new Intl.NumberFormat('en-US');
const SHORT = new Intl.NumberFormat('en-US', {
  maximumSignificantDigits: 4,
  signDisplay: 'negative',
});

export function whole(count: number | undefined): string {
  return count === undefined ? '–' : WHOLE.format(count);
}

/** A measured value, to four digits. */
export function short(value: number | undefined): string {
  return value === undefined ? '–' : SHORT.format(Math.abs(value) < 1e-6 ? 0 : value);
}

export function fileName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

export const SEVERITIES = { error: 'Error', warning: 'Warning', note: 'Note' } as const;

/** By the model's value for an episode's end. */
export const ENDINGS = ['', 'Ended', 'Timed out', 'Cut off'] as const;

/** A run replaces the one before it in the same place, so each set of demos gets its own name. */
export function nameFor(paths: readonly string[]): string {
  const first = demoStem(fileName(paths[0] ?? '')) || 'unnamed';
  return paths.length > 1 ? `${first} and ${paths.length - 1} more` : first;
}
