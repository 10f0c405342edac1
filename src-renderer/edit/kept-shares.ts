import type { Range } from '#service';

/** For each of `columns` equal parts of the timeline, the share of its frames that is written. */
export function keptShares(kept: readonly Range[], frames: number, columns: number): number[] {
  const width = frames / columns;
  const shares = new Array<number>(columns).fill(0);
  kept.forEach(({ start, end: finalFrame }, index) => {
    const end = Math.min(finalFrame + 1, kept[index + 1]?.start ?? frames);
    for (
      let column = Math.floor(start / width);
      column < columns && column * width < end;
      column++
    ) {
      const overlap = Math.min(end, (column + 1) * width) - Math.max(start, column * width);
      shares[column]! += overlap / width;
    }
  });
  return shares;
}
