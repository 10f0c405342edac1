<script lang="ts">
  import Legend from '../Legend.svelte';
  import { palette } from '../palette.ts';
  import type { Tile } from './tiles.ts';

  const { tiles }: { tiles: readonly Tile[] } = $props();
  let width = $state(1);
  let height = $state(1);
  const columns = $derived(
    Math.min(tiles.length, Math.max(1, Math.round(Math.sqrt((tiles.length * width) / height)))),
  );
</script>

<div bind:clientWidth={width} bind:clientHeight={height} style:--columns={columns}>
  {#each tiles as { caption, legend, isExact, paint }, index (index)}
    <figure>
      {#if paint}
        <canvas
          data-picture
          class={{ exact: isExact }}
          {@attach (canvas) => paint(canvas, palette())}
        ></canvas>
      {:else}
        <p class="muted">This image is damaged.</p>
      {/if}
      <figcaption class="muted truncated">
        <span data-picture>{caption}</span>
        {#if legend}<Legend entries={legend} />{/if}
      </figcaption>
    </figure>
  {/each}
</div>

<style>
  div {
    display: grid;
    flex: 2;
    gap: 10px 14px;
    grid-auto-rows: minmax(0, 1fr);
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    min-width: 0;
    padding: var(--tiles-top) 14px 8px;
  }
  figure {
    display: flex;
    flex-direction: column;
    margin: 0;
    text-align: center;
  }
  canvas,
  p {
    flex: 1;
    width: 100%;
    min-height: 0;
    object-fit: contain;
  }
  p {
    display: grid;
    place-content: center;
  }
  .exact {
    image-rendering: pixelated;
  }
  figcaption {
    flex: none;
    padding-top: 4px;
    font-size: 12px;
  }
</style>
