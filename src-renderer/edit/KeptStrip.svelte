<script lang="ts">
  import type { Range } from '#service';
  import { counted } from '#vocabulary';
  import { keptShares } from './kept-shares.ts';

  const MAX_COLUMNS = 360;

  interface Props {
    kept: readonly Range[];
    frames: number;
    frame: number;
    mark?: number;
    onjump: (frame: number) => void;
  }

  const { kept, frames, frame, mark, onjump }: Props = $props();
  const columns = $derived(Math.min(frames, MAX_COLUMNS));
  const outline = $derived(
    keptShares(kept, frames, columns).map(
      (share, column) => `V${(1 - share).toFixed(3)}H${column + 1}`,
    ),
  );
  const placeOf = (at: number): number => (columns * (at + 0.5)) / frames;

  function jump({
    buttons,
    clientX,
    currentTarget,
  }: PointerEvent & { currentTarget: Element }): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (buttons === 1) onjump(Math.floor((frames * (clientX - left)) / width));
  }
</script>

<svg
  role="img"
  aria-label="The timeline, with {counted(kept.length, 'episode')} kept"
  viewBox="0 0 {columns} 1"
  preserveAspectRatio="none"
  onpointerdown={jump}
  onpointermove={jump}
>
  <path class="kept" d="M0 1{outline.join('')}V1Z" />
  {#if mark !== undefined}
    <path class="marked" d="M{placeOf(mark)} 0H{placeOf(frame)}V1H{placeOf(mark)}Z" />
  {/if}
  <path class="cursor" d="M{placeOf(frame)} -0.15V1.15" />
</svg>

<style>
  svg {
    width: 100%;
    height: 22px;
    overflow: visible;
    background: repeating-linear-gradient(135deg, var(--line) 0 2px, var(--sunken) 2px 6px);
    cursor: pointer;
  }
  path {
    vector-effect: non-scaling-stroke;
  }
  .kept {
    fill: var(--accent);
  }
  .marked {
    fill: var(--warning-soft);
    fill-opacity: 0.7;
    stroke: var(--warning);
  }
  .cursor {
    stroke: var(--text);
    stroke-width: 2;
  }
</style>
