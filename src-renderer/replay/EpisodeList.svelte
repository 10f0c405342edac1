<script lang="ts">
  import type { Episode } from '#service';
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { VList } from 'virtua/svelte';
  import { ENDINGS, short, whole } from '../ui/format.ts';

  const ROW_HEIGHT = 28;
  const COLUMNS = { start: '#', totalReward: 'Return', steps: 'Steps', end: 'End' } as const;
  type Column = keyof typeof COLUMNS;

  interface Props {
    episodes: readonly Episode[];
    current: number;
    onjump: (frame: number) => void;
  }

  const { episodes, current, onjump }: Props = $props();
  let sort = $state<{ by: Column; sign: number }>({ by: 'start', sign: 1 });
  let list = $state<VList<number>>();

  const order = $derived.by(() => {
    const { by, sign } = sort;
    return [...episodes.keys()].sort((a, b) => sign * (episodes[a]![by] - episodes[b]![by]) || 0);
  });
  const largest = $derived(
    episodes.reduce((most, { totalReward }) => Math.max(most, Math.abs(totalReward) || 0), 0),
  );

  function sortBy(by: Column): void {
    sort = { by, sign: by === sort.by ? -sort.sign : by === 'start' ? 1 : -1 };
  }

  let revealed: number | undefined;
  $effect(() => {
    if (current !== revealed) list?.scrollToIndex(order.indexOf(current), { align: 'nearest' });
    revealed = current;
  });
</script>

<div class="panel table" role="table" aria-label="Episodes" aria-rowcount={episodes.length + 1}>
  <div class="line head muted" role="row" aria-rowindex={1}>
    {#each Object.entries(COLUMNS) as [column, title] (column)}
      {const isSorted = $derived(column === sort.by)}
      {const Arrow = $derived(sort.sign > 0 ? ArrowUp : ArrowDown)}
      <span
        role="columnheader"
        aria-sort={isSorted ? (sort.sign > 0 ? 'ascending' : 'descending') : undefined}
      >
        <button
          aria-label={column === 'start' ? 'Episode' : title}
          onclick={() => sortBy(column as Column)}
        >
          {title}{#if isSorted}<Arrow size={11} />{/if}
        </button>
      </span>
    {/each}
  </div>
  <VList
    bind:this={list}
    data={order}
    getKey={(index) => index}
    itemSize={ROW_HEIGHT}
    role="rowgroup"
    style="flex: 1"
  >
    {#snippet children(index, place)}
      {const episode = $derived(episodes[index]!)}
      <div
        class={['line', { current: index === current }]}
        role="row"
        aria-rowindex={place + 2}
        style:height="{ROW_HEIGHT}px"
      >
        <span role="cell">
          <button
            class="open"
            aria-label="Episode {index + 1}"
            aria-current={index === current}
            onclick={() => onjump(episode.start)}
          >
            {index + 1}
          </button>
        </span>
        <span
          role="cell"
          class="return truncated"
          style:--share="{(100 * Math.abs(episode.totalReward)) / largest || 0}%"
          style:--bar="var(--{episode.totalReward < 0 ? 'error' : 'good'})"
        >
          {short(episode.totalReward)}
        </span>
        <span role="cell">{whole(episode.steps)}</span>
        <span role="cell" class="muted">{ENDINGS[episode.end]}</span>
      </div>
    {/snippet}
  </VList>
</div>

<style>
  .table {
    display: flex;
    flex-direction: column;
    min-height: 0;
    overflow: hidden;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }
  .line {
    position: relative;
    display: grid;
    align-items: center;
    gap: 6px;
    grid-template-columns: minmax(26px, auto) minmax(0, 1fr) 44px 60px;
    padding: 0 8px 0 10px;
    white-space: nowrap;
  }
  .line > :nth-child(2),
  .line > :nth-child(3) {
    text-align: right;
  }
  .line > :last-child {
    padding-left: 3px;
  }
  .head {
    flex: none;
    height: 36px;
    border-bottom: 1px solid var(--line);
    font-weight: 580;
  }
  .line:not(.head):hover {
    background: var(--hover);
  }
  .line.current:not(.head) {
    background: var(--accent-soft);
  }
  .return {
    background: linear-gradient(var(--bar), var(--bar)) right bottom / var(--share) 2px no-repeat;
  }
  button {
    display: inline-flex;
    align-items: center;
    min-width: 24px;
    height: 24px;
    padding: 0;
    border: 0;
    background: none;
  }
  .open::after {
    content: '';
    position: absolute;
    inset: 0;
  }
</style>
