<script lang="ts">
  import { shortest } from '#vocabulary';
  import type { Pixels } from '../scene/tiles/pixels.ts';
  import NumberField from './binding/NumberField.svelte';

  const { title, pixels }: { title: string; pixels: Pixels } = $props();
  let row = $state(0);
  let column = $state(0);
  const first = $derived((row * pixels.width + column) * pixels.channels);
</script>

<details open aria-label={title}>
  <summary class="truncated">{title}</summary>
  <div class="row">
    <NumberField label="Row" min={0} max={pixels.height - 1} bind:value={row} />
    <NumberField label="Column" min={0} max={pixels.width - 1} bind:value={column} />
  </div>
  {#each pixels.values.subarray(first, first + pixels.channels) as value, channel (channel)}
    <p class="row">
      <span class="grow">channel {channel}</span><data class="number" {value}>
        {shortest(value)}
      </data>
    </p>
  {/each}
</details>

<style>
  summary {
    font-weight: 580;
  }
  summary,
  .row {
    padding: 3px 0;
  }
</style>
