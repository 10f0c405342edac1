<script lang="ts">
  import UPlot from 'uplot';
  import { quietAxis, WHOLE_STEPS } from '../charts/axis.ts';
  import Plot from '../charts/Plot.svelte';
  import type { Bins } from './bins.ts';

  interface Props {
    label: string;
    bins: Bins;
    colour: string;
    /** For bars that are choices, numbered from 0. */
    names?: readonly string[];
  }

  const { label, bins, colour, names }: Props = $props();
  const { middles, counts } = $derived(bins);
  const margin = $derived(middles.length > 1 ? 0.7 * (middles[1]! - middles[0]!) : 1);
  const options = $derived<Omit<UPlot.Options, 'width' | 'height'>>({
    padding: [8, 10, 0, 0],
    scales: { x: { time: false }, y: { range: (_, __, high) => [0, high || 1] } },
    axes: [
      quietAxis({
        size: 22,
        space: names ? 22 : 56,
        grid: { show: false },
        ...(names && {
          incrs: WHOLE_STEPS,
          values: (_, splits) => splits.map((choice) => names[choice] ?? ''),
        }),
      }),
      quietAxis({
        size: 16 + 7 * String(Math.max(...counts)).length,
        space: 26,
        incrs: WHOLE_STEPS,
      }),
    ],
    series: [
      {},
      {
        fill: colour,
        width: 0,
        points: { show: false },
        paths: UPlot.paths.bars!({ size: [0.82, 64], radius: 0.12 }),
      },
    ],
  });
</script>

<Plot
  {options}
  data={[middles, counts]}
  x={{ min: middles[0]! - margin, max: middles.at(-1)! + margin }}
  {label}
/>
