<script lang="ts">
  import type { EditEffect, Episode } from '#service';
  import { VList } from 'virtua/svelte';
  import { short, whole } from '../ui/format.ts';

  const ROW_HEIGHT = 28;
  const VISIBLE_ROWS = 7.5;

  interface Props {
    episodes: readonly Episode[];
    effect: EditEffect;
    onjump: (frame: number) => void;
    onkeep: (index: number, isKept: boolean) => void;
  }

  const { episodes, effect, onjump, onkeep }: Props = $props();
  const dropped = $derived(new Set(effect.dropped));
  const height = $derived(ROW_HEIGHT * Math.min(episodes.length, VISIBLE_ROWS));
</script>

<section aria-label="Episodes to keep">
  <div class="line muted head" aria-hidden="true">
    <h2>Episodes</h2>
    <span class="number">Return</span><span class="number">Steps kept</span>
  </div>
  <VList
    data={episodes}
    getKey={({ start }) => start}
    itemSize={ROW_HEIGHT}
    style="height: {height}px"
  >
    {#snippet children({ start, steps, totalReward }, index)}
      {const kept = $derived(effect.keptSteps[index] ?? 0)}
      <div class={['line', { muted: kept === 0 }]} style:height="{ROW_HEIGHT}px">
        <label class="row">
          <input
            type="checkbox"
            aria-label="Keep episode {index + 1}"
            bind:checked={() => !dropped.has(index), (isKept) => onkeep(index, isKept)}
          />
          {whole(index + 1)}
        </label>
        <span class="number truncated">{short(totalReward)}</span>
        <button class="number" title="Go to episode {index + 1}" onclick={() => onjump(start)}>
          {kept === steps ? '' : `${whole(kept)} of `}{whole(steps)}
        </button>
      </div>
    {/snippet}
  </VList>
</section>

<style>
  section {
    padding-top: 12px;
    border-top: 1px solid var(--line);
  }
  .line {
    display: grid;
    align-items: center;
    gap: 8px;
    grid-template-columns: 72px minmax(0, 1fr) 104px;
    font-size: 12.5px;
  }
  .head {
    margin-bottom: 4px;
  }
  h2 {
    color: var(--text);
  }
  label {
    height: 100%;
  }
  button {
    height: 24px;
    padding: 0;
    border: 0;
    outline-offset: -2px;
    background: none;
    white-space: nowrap;
  }
  button:hover {
    text-decoration: underline;
  }
</style>
