<script lang="ts">
  import type { Range, Replay } from '#service';
  import { untrack } from 'svelte';
  import { app } from '../../app/app.svelte.ts';
  import { service } from '../../app/connection.ts';
  import type { OpenedReplay } from '../opened-replay.svelte.ts';
  import type { Playback } from '../playback.svelte.ts';
  import { holds } from '../step.ts';
  import LaneChart from './LaneChart.svelte';
  import type { Lane } from './lanes.ts';
  import Marks from './Marks.svelte';
  import { traceLanes, type TracedLane } from './trace-lanes.ts';
  import type { Zoom } from './zoom.svelte.ts';

  const ZOOM_PER_PIXEL = 1.002;

  interface Props {
    opened: OpenedReplay;
    replay: Replay;
    playback: Playback;
    zoom: Zoom;
    lanes: readonly Lane[];
  }

  const { opened, replay, playback, zoom, lanes }: Props = $props();
  const range = $derived(zoom.range);
  const place = $derived((playback.frame - range.start) / (zoom.span - 1));
  const marked = $derived(replay.findings.filter(({ steps }) => holds(steps, playback.frame)));
  let drawn = $state.raw<TracedLane[]>([]);
  let wanted: { lanes: readonly Lane[]; range: Range } | undefined;
  let isReading = false;

  /** One request at a time. Meanwhile the old lines stretch with the zoom. */
  async function readWanted(): Promise<void> {
    isReading = true;
    try {
      for (let next = wanted; next; next = next === wanted ? undefined : wanted) {
        const { lanes, range } = next;
        drawn = await traceLanes(lanes, (series) =>
          opened.read((handle) => service.readTrace(handle, series, range)),
        );
      }
    } finally {
      isReading = false;
    }
  }

  $effect(() => {
    wanted = { lanes, range };
    if (!isReading) app.attempt(readWanted());
  });
  $effect(() => {
    const { frame } = playback;
    untrack(() => zoom.reveal(frame));
  });

  function frameAt({ currentTarget, clientX }: MouseEvent): number {
    const { left, width } = (currentTarget as HTMLElement).getBoundingClientRect();
    return range.start + Math.max(0, Math.min(1, (clientX - left) / width)) * (zoom.span - 1);
  }

  function scrub(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (event.buttons !== 1) return;
    if (event.type === 'pointerdown') event.currentTarget.setPointerCapture(event.pointerId);
    if (event.currentTarget.hasPointerCapture(event.pointerId)) playback.seek(frameAt(event));
  }

  function turnWheel(event: WheelEvent & { currentTarget: HTMLElement }): void {
    event.preventDefault();
    if (Math.abs(event.deltaX) <= Math.abs(event.deltaY))
      zoom.scale(ZOOM_PER_PIXEL ** event.deltaY, frameAt(event));
    else
      zoom.show(
        range.start + (zoom.span * event.deltaX) / event.currentTarget.clientWidth,
        zoom.span,
      );
  }
</script>

<div class="charts">
  <span
    class={['finding truncated', marked[0]?.severity]}
    title={marked.map(({ title }) => title).join(', ')}
  >
    {marked[0]?.title ?? ''}
  </span>
  <div class="timeline">
    <Marks {replay} range={{ start: 0, end: replay.frames }} isStrong />
    {#if !zoom.isWhole}
      <div
        class="window"
        style:left="{(100 * range.start) / replay.frames}%"
        style:width="{(100 * zoom.span) / replay.frames}%"
      ></div>
    {/if}
    <input
      type="range"
      aria-label="Timeline"
      aria-valuemin={0}
      aria-valuemax={playback.lastFrame}
      aria-valuenow={playback.frame}
      aria-valuetext="Step {playback.frame}, in episode {playback.episodeIndex + 1}"
      max={playback.lastFrame}
      value={playback.frame}
      oninput={({ currentTarget }) => playback.seek(currentTarget.valueAsNumber)}
    />
  </div>
  <div class="lanes">
    <div class="over"><Marks {replay} {range} /></div>
    {#each drawn as { lane, trace }, index (lane)}
      <LaneChart {lane} {trace} {range} hasRuler={index === drawn.length - 1} />
    {/each}
    <!-- The timeline and the zoom buttons do the same by keyboard. -->
    <div
      class="over hands"
      role="presentation"
      onpointerdown={scrub}
      onpointermove={scrub}
      onwheel={turnWheel}
    >
      <div class="cursor" hidden={place < 0 || place > 1} style:translate="{100 * place}%"></div>
    </div>
  </div>
</div>

<style>
  .charts,
  .lanes {
    display: grid;
    grid-template-columns: var(--labels) minmax(0, 1fr);
  }
  .charts {
    row-gap: 8px;
    padding-right: 6px;
    --labels: 104px;
    --lane-height: clamp(34px, 4.6vh, 60px);
  }
  .lanes {
    position: relative;
    grid-column: span 2;
    min-height: calc(3 * var(--lane-height));
  }
  .finding {
    padding: 0 8px 0 6px;
    color: var(--text-muted);
    font-size: 11px;
    line-height: 20px;
  }
  .warning {
    color: var(--warning);
  }
  .error {
    color: var(--error);
  }
  .timeline {
    position: relative;
    height: 20px;
    border-radius: 5px;
    background: color-mix(in srgb, var(--line-strong) 18%, transparent);
  }
  .window {
    position: absolute;
    min-width: 4px;
    height: 100%;
    border: 1px solid var(--accent);
    border-radius: 4px;
    background: color-mix(in srgb, var(--accent) 18%, transparent);
  }
  input {
    position: absolute;
    inset: -2px -3px;
    width: calc(100% + 6px);
    height: 24px;
    margin: 0;
    border-radius: 6px;
    appearance: none;
    background: none;
    cursor: ew-resize;
  }
  input::-webkit-slider-thumb {
    width: 6px;
    height: 24px;
    border-radius: 3px;
    appearance: none;
    background: var(--accent);
  }
  input::-moz-range-thumb {
    width: 6px;
    height: 24px;
    border: 0;
    border-radius: 3px;
    background: var(--accent);
  }
  .over {
    position: absolute;
    inset: 0 0 18px var(--labels);
  }
  .hands {
    overflow: hidden;
    cursor: col-resize;
    touch-action: none;
  }
  .cursor {
    width: calc(100% - 2px);
    height: 100%;
    border-left: 2px solid var(--accent);
    will-change: translate;
  }
</style>
