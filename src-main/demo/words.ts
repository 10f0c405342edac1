/** "1 step", "1,200 steps". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? noun : plural}`;
}

/** A short form of a measured value. */
export function rounded(value: number): string {
  return String(Number(value.toPrecision(4)));
}

/** The first few items, and how many more there are. */
export function listed(items: readonly (string | number)[], most = 6): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}
