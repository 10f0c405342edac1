<script lang="ts">
  import type { RecordingState } from '#service';
  import Vibrate from '@lucide/svelte/icons/vibrate';
  import { app } from '../app/app.svelte.ts';
  import { service } from '../app/connection.ts';
  import Button from '../ui/Button.svelte';
  import { short } from '../ui/format.ts';

  interface Props {
    live: RecordingState;
  }

  const { live }: Props = $props();
  const { behaviors, groups, total } = $derived(live.returns);
  const isCrowd = $derived(live.seats.length > 1);
  const sums = $derived([
    ...(isCrowd ? behaviors.map(({ name, totalReturn }) => [name, totalReturn] as const) : []),
    ...groups.map(({ id, totalReturn }) => [`Group ${id}`, totalReturn] as const),
    ['Total return', total] as const,
    ...live.stats.map(([name, value]) => [`Game's stat: ${name}`, value] as const),
  ]);

  function twitchNext(): void {
    app.attempt(service.takeSeat((live.seatNumber % live.seats.length) + 1, true));
  }
</script>

<section aria-label="Agents and returns">
  <div class="row">
    <h2 class="grow">{isCrowd ? 'Agents' : 'Returns'}</h2>
    {#if isCrowd}
      <Button
        icon={Vibrate}
        title="Move to the next agent and shake it, so that you can spot it"
        onclick={twitchNext}
      >
        Twitch next
      </Button>
    {/if}
  </div>
  {#if isCrowd}
    <div class="seats">
      {#each live.seats as { number, behavior, totalReturn } (number)}
        <button
          class="row"
          aria-pressed={number === live.seatNumber}
          onclick={() => app.attempt(service.takeSeat(number, false))}
        >
          <span>Agent {number}</span>
          <span class="grow truncated muted">
            {number === live.seatNumber ? 'You · ' : ''}{behavior}
          </span>
          <span class="number">{short(totalReturn)}</span>
        </button>
      {/each}
    </div>
  {/if}
  <dl>
    {#each sums as [name, value], index (index)}
      <dt class="muted truncated">{name}</dt>
      <dd class="number">{short(value)}</dd>
    {/each}
  </dl>
</section>

<style>
  section {
    display: grid;
    gap: 6px;
    grid-template-columns: minmax(0, 1fr);
  }
  .seats {
    max-height: 170px;
    margin: 0 -6px;
    overflow: auto;
  }
  button {
    width: 100%;
    min-height: 26px;
    padding: 0 6px;
    border: 0;
    border-radius: 5px;
    background: none;
    font-size: 12.5px;
    text-align: left;
  }
  button[aria-pressed='true'] {
    background: var(--accent-soft);
  }
  dl {
    display: grid;
    gap: 2px 8px;
    grid-template-columns: minmax(0, 1fr) auto;
    font-size: 12.5px;
  }
</style>
