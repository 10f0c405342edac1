import { EDIT_LIMITS } from './operations.ts';

/** What "x" stands for in a mapping, as in Unity's channel mappings. */
export const NOTHING = -1;

/** The numbers of a text such as "0-3,7,x", or nothing if it is malformed or past the limit. */
export function tryNumbers(text: string): number[] | undefined {
  const numbers: number[] = [];
  for (const item of text.split(',')) {
    const match = /^(?:x|(\d{1,9})(?:\s*-\s*(\d{1,9}))?)$/i.exec(item.trim());
    if (!match) return undefined;
    const first = Number(match[1] ?? NOTHING);
    const last = Number(match[2] ?? first);
    if (last < first || numbers.length + last - first >= EDIT_LIMITS.listedNumbers)
      return undefined;
    for (let number = first; number <= last; number++) numbers.push(number);
  }
  return numbers;
}

/** For a list that has been validated. */
export function numbersOf(text: string | undefined): number[] {
  return text === undefined ? [] : tryNumbers(text)!;
}

export function toList(numbers: readonly number[]): string {
  const runs: [first: number, last: number][] = [];
  for (const number of numbers) {
    const run = runs.at(-1);
    if (run && run[1] !== NOTHING && run[1] === number - 1) run[1] = number;
    else runs.push([number, number]);
  }
  return runs
    .map(([first, last]) => (first === NOTHING ? 'x' : first === last ? first : `${first}-${last}`))
    .join(',');
}
