/** "1,200". Loading Intl for this would be a fifth of the time that `retake info` takes. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 step", "1,200 steps". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** A short form of a measured value. */
export function rounded(value: number): string {
  return String(Number(value.toPrecision(4)));
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** "1,200 steps in 4 episodes". */
export function stepsInEpisodes({
  steps,
  episodes,
}: {
  readonly steps: number;
  readonly episodes: number;
}): string {
  return `${counted(steps, 'step')} in ${counted(episodes, 'episode')}`;
}

/** The first few items, and how many more there are. */
export function listed(items: readonly (string | number)[] | Int32Array, most = 6): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}
