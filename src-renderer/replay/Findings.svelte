<script lang="ts">
  import type { Finding } from '#service';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import EmptyState from '../ui/EmptyState.svelte';
  import FindingCard from '../ui/FindingCard.svelte';

  interface Props {
    path: string;
    findings: readonly Finding[];
    onjump?: (frame: number) => void;
  }

  const { path, findings, onjump }: Props = $props();
</script>

{#if findings.length > 0}
  <h2 class="visually-hidden">Findings</h2>
  <ul>
    {#each findings as finding, index (index)}
      <li><FindingCard {finding} {path} {onjump} /></li>
    {/each}
  </ul>
{:else}
  <EmptyState icon={CircleCheck} title="Nothing to mend">Every check passed.</EmptyState>
{/if}

<style>
  li + li {
    margin-top: 14px;
    padding-top: 14px;
    border-top: 1px solid var(--line);
  }
</style>
