<script lang="ts">
  import UPlot from 'uplot';
  import 'uplot/dist/uPlot.min.css';

  interface Props {
    /** A new object makes a new plot. */
    options: Omit<UPlot.Options, 'width' | 'height'>;
    data: UPlot.AlignedData;
    /** Without it, the scale follows the data. */
    x?: { min: number; max: number };
    label: string;
  }

  const { options, data, x, label }: Props = $props();
  let plot = $state.raw<UPlot>();
  let width = $state(0);
  let height = $state(0);

  function mount(host: HTMLElement): () => void {
    const quiet = { legend: { show: false }, cursor: { show: false } };
    const made = new UPlot({ ...quiet, ...options, width: 100, height: 40 }, undefined, host);
    plot = made;
    return () => made.destroy();
  }

  $effect(() => plot?.setSize({ width, height }));
  $effect(() => {
    plot?.setData(data, !x);
    if (x) plot?.setScale('x', x);
  });
</script>

<div
  role="img"
  aria-label={label}
  bind:clientWidth={width}
  bind:clientHeight={height}
  {@attach mount}
></div>

<style>
  div {
    position: relative;
    height: 100%;
    min-width: 0;
    overflow: hidden;
  }
  div :global(.uplot) {
    position: absolute;
  }
</style>
