<script lang="ts">
  import type { DatasetSummary } from '#service';
  import Copy from '@lucide/svelte/icons/copy';
  import { app } from '../app/app.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { counted } from '../ui/format.ts';

  interface Props {
    dataset: DatasetSummary;
    wasDryRun: boolean;
  }

  const { dataset, wasDryRun }: Props = $props();
  const { name, steps, episodes, notes, loader } = $derived(dataset);
</script>

<section class="panel" aria-label="Dataset {name}">
  <p>
    <strong>{name}</strong>
    <span class="muted">{counted(steps, 'step')} in {counted(episodes, 'episode')}</span>
  </p>
  {#each notes as note (note)}<p class="muted">{note}</p>{/each}
  {#if !wasDryRun}
    <div class="row">
      <span class="muted label">Open with</span>
      <code class="grow">{loader}</code>
      <Button
        kind="quiet"
        icon={Copy}
        label="Copy the Python"
        onclick={() => app.attempt(navigator.clipboard.writeText(loader))}
      />
    </div>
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
  .label {
    flex: none;
  }
</style>
