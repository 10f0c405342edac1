const BINS = 24;

/** Bars of equal width, by their middles. */
export interface Bins {
  readonly middles: number[];
  readonly counts: number[];
}

export function extentOf(values: readonly number[]): [low: number, high: number] {
  return [
    values.reduce((a, b) => Math.min(a, b), Infinity),
    values.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
}

/** Whole numbers get bins of whole width, so that none is empty by accident. */
export function binsOf(given: readonly number[]): Bins {
  const values = given.filter(Number.isFinite);
  if (values.length === 0) return { middles: [], counts: [] };
  const [low, high] = extentOf(values);
  const even = Math.max((high - low) / (BINS - 1), 1e-4 * Math.abs(high)) || 1;
  const width = values.every(Number.isInteger) ? Math.ceil(even) : even;
  const counts = new Array<number>(Math.round((high - low) / width) + 1).fill(0);
  for (const value of values) counts[Math.round((value - low) / width)]!++;
  return { middles: counts.map((_, bin) => low + bin * width), counts };
}
