<script lang="ts">
  import type { Range, Trace } from '#service';
  import UPlot from 'uplot';
  import { short } from '../../ui/format.ts';
  import { quietAxis, WHOLE_STEPS } from './axis.ts';
  import type { Lane } from './lanes.ts';
  import Plot from './Plot.svelte';

  const CROWDED_POINTS = 200;

  interface Props {
    lane: Lane;
    /** One series for each of the lane's lines. */
    trace: Trace;
    range: Range;
    hasRuler: boolean;
  }

  const { lane, trace, range, hasRuler }: Props = $props();
  const isCrowded = $derived((trace.series[0]?.lows.length ?? 0) > CROWDED_POINTS);

  const options = $derived<Omit<UPlot.Options, 'width' | 'height'>>({
    padding: [4, 0, hasRuler ? 0 : 4, 0],
    scales: {
      x: { time: false },
      y: { range: (_, low, high) => (low === high ? [low - 1, high + 1] : [low, high]) },
    },
    axes: [
      quietAxis({
        show: hasRuler,
        size: 20,
        space: 90,
        incrs: WHOLE_STEPS,
        grid: { show: false },
        // A number at either edge would be cut in half.
        filter: (plot, splits) =>
          splits.map((split) =>
            Math.abs(plot.valToPos(split, 'x') - plot.width / 2) < plot.width / 2 - 24
              ? split
              : null,
          ),
      }),
      { show: false },
    ],
    series: [
      {},
      ...lane.lines.map(({ colour }) => ({
        stroke: colour,
        fill: lane.isFilled ? `${colour}26` : undefined,
        // A line of one device pixel is drawn many times faster, which a crowded chart needs.
        width: isCrowded ? 1 / devicePixelRatio : 1.25,
        points: { show: false },
        ...(lane.isStepped && { paths: UPlot.paths.stepped!({ align: 1 }) }),
      })),
    ],
  });

  /** A block of frames is drawn as a stroke from its least value to its greatest. */
  const data = $derived.by((): UPlot.AlignedData => {
    const { start, stride, series } = trace;
    const perBlock = stride > 1 ? 2 : 1;
    const frames = Array.from(
      { length: (series[0]?.lows.length ?? 0) * perBlock },
      (_, point) => start + (point * stride) / perBlock,
    );
    const columns = series.map(({ lows, highs }, line) =>
      frames.map((_, point) => {
        const value = (point % perBlock ? highs : lows)[Math.floor(point / perBlock)]!;
        return Number.isNaN(value) ? null : (lane.lines[line]?.place?.(value) ?? value);
      }),
    );
    return [frames, ...columns];
  });

  const extent = $derived.by(() => {
    const values = data
      .slice(1)
      .flatMap((column) => [...column].filter((value) => value !== null && value !== undefined));
    if (values.length === 0) return '';
    const [low, high] = [Math.min(...values), Math.max(...values)].map((value) =>
      short(Number(value.toPrecision(3))),
    );
    return low === high ? `always ${low}` : `${low} to ${high}`;
  });
</script>

<div class="label">
  <div class="truncated" title={lane.title}>{lane.title}</div>
  <div class="muted truncated">{lane.detail ?? extent}</div>
</div>
<div class={['plot', { hasRuler }]}>
  <Plot
    {options}
    {data}
    x={{ min: range.start, max: range.end - 1 }}
    label="Chart of {lane.title.toLowerCase()}"
  />
</div>

<style>
  .label {
    padding: 3px 8px 0 6px;
    font-size: 11px;
    line-height: 1.3;
  }
  .label :first-child {
    font-size: 12px;
    font-weight: 580;
  }
  .plot {
    height: var(--lane-height);
  }
  .hasRuler {
    height: calc(var(--lane-height) + 16px);
  }
  .label,
  .plot {
    border-top: 1px solid var(--line);
  }
</style>
