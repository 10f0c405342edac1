<script lang="ts">
  import type { Mismatch } from '#service';
  import Badge from '../ui/Badge.svelte';
  import { fileName } from '../ui/format.ts';

  interface Props {
    mismatch: Mismatch;
  }

  const { mismatch }: Props = $props();
  const { path, differences, obstacles, remap, assumptions, needsPadding } = $derived(mismatch);
</script>

<article class="panel stack" aria-label={fileName(path)}>
  <div class="row">
    <h3 class="grow truncated" title={path}>{fileName(path)}</h3>
    {#if obstacles.length > 0}
      <Badge tone="error">Cannot be remapped</Badge>
    {:else if needsPadding}
      <Badge tone="warning">Needs padding</Badge>
    {:else}
      <Badge tone="accent">Can be remapped</Badge>
    {/if}
  </div>
  <p>It has {differences.join('; ')}.</p>
  {#if obstacles.length > 0}
    <p class="muted">{obstacles.join(' ')} Edit it to fit, or leave it out.</p>
  {:else}
    <ul>
      {#each remap as step, index (index)}<li>{step}</li>{/each}
    </ul>
    {#if assumptions.length > 0}
      <p class="muted">{assumptions.join(' ')} If that is wrong, edit the demo first.</p>
    {/if}
  {/if}
</article>

<style>
  article {
    gap: 4px;
    padding: 10px 14px;
  }
  ul {
    padding-left: 18px;
    list-style: disc;
  }
</style>
