<script lang="ts">
  import type { FinishedTake } from '#service';
  import { counted } from '#vocabulary';
  import { app } from '../app/app.svelte.ts';
  import { service } from '../app/connection.ts';
  import { ENDINGS, short } from '../ui/format.ts';

  interface Props {
    takes: readonly FinishedTake[];
  }

  const { takes }: Props = $props();

  function setKept(id: number, box: HTMLInputElement): void {
    app.attempt(service.setTakeKept(id, box.checked));
    box.blur();
  }
</script>

<section aria-label="Takes">
  <h2>Takes</h2>
  {#each takes.toReversed() as { id, steps, totalReward, end, isKept } (id)}
    <label class={{ muted: !isKept }}>
      <input
        type="checkbox"
        aria-label="Keep take {id}"
        checked={isKept}
        onchange={({ currentTarget }) => setKept(id, currentTarget)}
      />
      <span>Take {id}</span>
      <span class="muted">{isKept ? ENDINGS[end] : 'Discarded'}</span>
      <span class="number muted">{counted(steps, 'step')}</span>
      <span class="number">{short(totalReward)}</span>
    </label>
  {:else}
    <p class="muted">Each episode that you finish appears here.</p>
  {/each}
</section>

<style>
  h2 {
    margin-bottom: 6px;
  }
  label {
    display: grid;
    align-items: center;
    gap: 6px;
    grid-template-columns: auto 60px 1fr auto 52px;
    min-height: 26px;
    font-size: 12.5px;
  }
</style>
