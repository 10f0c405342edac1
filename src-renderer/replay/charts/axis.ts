import type UPlot from 'uplot';
import { palette } from '../../scene/palette.ts';

const NUMBERS = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 7 });

/** An axis in the theme's colours. */
export function quietAxis(more: UPlot.Axis): UPlot.Axis {
  const { muted, line } = palette();
  return {
    stroke: muted,
    font: '11px "Inter Variable", system-ui, sans-serif',
    gap: 3,
    ticks: { show: false },
    grid: { stroke: line, width: 1 },
    values: (_, splits) =>
      splits.map((split: number | null) => (split === null ? '' : NUMBERS.format(split))),
    ...more,
  };
}

export const WHOLE_STEPS: number[] = Array.from(
  { length: 30 },
  (_, index) => [1, 2, 5][index % 3]! * 10 ** Math.floor(index / 3),
);
