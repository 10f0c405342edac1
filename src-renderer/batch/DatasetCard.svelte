<script lang="ts">
  import type { DatasetSummary } from '#service';
  import { stepsInEpisodes } from '#vocabulary';
  import CopyLine from './CopyLine.svelte';

  interface Props {
    dataset: DatasetSummary;
    wasDryRun: boolean;
  }

  const { dataset, wasDryRun }: Props = $props();
  const { name, notes, loader } = $derived(dataset);
</script>

<section class="panel" aria-label="Dataset {name}">
  <p>
    <strong>{name}</strong>
    <span class="muted">{stepsInEpisodes(dataset)}</span>
  </p>
  {#each notes as note (note)}<p class="muted">{note}</p>{/each}
  {#if !wasDryRun}
    <CopyLine lead="Open with" code={loader} label="Copy the Python" />
  {/if}
</section>

<style>
  section {
    display: grid;
    gap: 6px;
    padding: 10px 6px 10px 14px;
    overflow-wrap: anywhere;
  }
  strong {
    margin-right: 6px;
  }
</style>
