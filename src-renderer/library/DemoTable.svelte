<script lang="ts">
  import type { LibraryRow } from '#service';
  import type { SvelteSet } from 'svelte/reactivity';
  import { VList } from 'virtua/svelte';
  import { app } from '../app/app.svelte.ts';
  import Badge from '../ui/Badge.svelte';
  import { short, whole } from '../ui/format.ts';
  import { HEALTH } from './health.ts';

  const ROW_HEIGHT = 54;

  interface Props {
    rows: readonly LibraryRow[];
    selection: SvelteSet<string>;
  }

  const { rows, selection }: Props = $props();
  const isAllSelected = $derived(rows.every(({ path }) => selection.has(path)));

  function select(some: readonly LibraryRow[], isSelected: boolean): void {
    for (const { path } of some) selection[isSelected ? 'add' : 'delete'](path);
  }

  /** The last parts of a path say the most. */
  function nearby(folder: string): string {
    return folder.split(/[\\/]/).slice(-2).join(' / ');
  }
</script>

<div class="panel table" role="table" aria-label="Demos" aria-rowcount={rows.length + 1}>
  <div class="line head muted" role="row" aria-rowindex={1}>
    <span role="columnheader">
      <input
        type="checkbox"
        aria-label="Select all"
        checked={isAllSelected}
        onchange={() => select(rows, !isAllSelected)}
      />
    </span>
    <span role="columnheader">Demo</span>
    <span role="columnheader">Behaviour</span>
    <span role="columnheader" class="number">Steps</span>
    <span role="columnheader" class="number">Episodes</span>
    <span role="columnheader" class="number">Mean return</span>
    <span role="columnheader" class="health">Health</span>
  </div>
  <VList
    data={rows}
    getKey={({ path }) => path}
    itemSize={ROW_HEIGHT}
    role="rowgroup"
    style="flex: 1"
  >
    {#snippet children(row, index)}
      <div class="line" role="row" aria-rowindex={index + 2} style:height="{ROW_HEIGHT}px">
        <span role="cell">
          <input
            type="checkbox"
            aria-label="Select {row.name}"
            checked={selection.has(row.path)}
            onchange={({ currentTarget }) => select([row], currentTarget.checked)}
          />
        </span>
        <span role="cell" class="name">
          <button
            class="truncated"
            title={row.path}
            onclick={() => (app.route = { screen: 'replay', path: row.path })}
          >
            {row.name}
          </button>
          <small class="muted truncated">{nearby(row.folder)}</small>
        </span>
        <span role="cell" class="truncated">{row.behavior ?? '–'}</span>
        <span role="cell" class="number">{whole(row.steps)}</span>
        <span role="cell" class="number">{whole(row.episodes)}</span>
        <span role="cell" class="number">{short(row.meanReturn)}</span>
        <span role="cell" class="health row">
          <Badge tone={HEALTH[row.health].tone}>{HEALTH[row.health].label}</Badge>
          <span class="muted truncated">{row.problems.join(' · ')}</span>
        </span>
      </div>
    {/snippet}
  </VList>
</div>

<style>
  .table {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    overflow: hidden;
  }
  .line {
    position: relative;
    display: grid;
    align-items: center;
    gap: 12px;
    grid-template-columns: 24px minmax(0, 2fr) minmax(0, 1fr) 70px 66px 86px minmax(0, 3fr);
    padding: 0 14px;
    border-bottom: 1px solid var(--line);
  }
  .line:not(.head):hover {
    background: var(--hover);
  }
  .head {
    flex: none;
    height: 38px;
    font-size: 12px;
    font-weight: 580;
  }
  .name {
    display: grid;
    line-height: 1.35;
  }
  button {
    padding: 0;
    border: 0;
    background: none;
    font-weight: 580;
    text-align: left;
  }
  /* The name's button covers its row, under the checkbox. */
  button::after {
    content: '';
    position: absolute;
    inset: 0 0 0 44px;
  }
  input {
    display: block;
    width: 15px;
    height: 15px;
    margin: 0;
  }
  .health {
    padding-left: 16px;
  }
</style>
