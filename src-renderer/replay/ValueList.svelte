<script lang="ts">
  import { untrack } from 'svelte';
  import { shortest } from '#vocabulary';
  import type { Subject } from '../scene/frames.ts';
  import { channelName } from '../scene/names.ts';
  import Button from '../ui/Button.svelte';
  import type { ChartedChannels } from './charts/channels.svelte.ts';

  const ROWS_AT_A_TIME = 128;

  interface Props {
    title: string;
    subject: Subject;
    sensor: number;
    /** One stack or entity, and where it starts within the sensor. */
    values: Float32Array;
    start: number;
    charted: ChartedChannels;
    startsOpen: boolean;
  }

  const { title, subject, sensor, values, start, charted, startsOpen }: Props = $props();
  let isOpen = $state(untrack(() => startsOpen));
  let rows = $state(ROWS_AT_A_TIME);
</script>

<details bind:open={isOpen} aria-label={title}>
  <summary class="truncated">{title}</summary>
  {#if isOpen}
    {#each values.subarray(0, rows) as value, place (place)}
      {const channel = $derived({ sensor, index: start + place })}
      {const colour = $derived(charted.colourOf(channel))}
      <label title="Tick to chart it">
        <input
          type="checkbox"
          style:accent-color={colour}
          checked={colour !== undefined}
          onchange={() => charted.toggle(channel)}
        />
        <span class="muted number">{channel.index}</span>
        <span class="grow truncated">{channelName(subject, sensor, place)}</span>
        <data class={['number', { muted: value === 0 }]} {value}>{shortest(value)}</data>
      </label>
    {/each}
    {#if values.length > rows}
      <Button kind="quiet" onclick={() => (rows += ROWS_AT_A_TIME)}>Show more</Button>
    {/if}
  {/if}
</details>

<style>
  summary {
    padding: 3px 0;
    font-weight: 580;
  }
  label {
    display: flex;
    align-items: center;
    gap: 7px;
    height: 24px;
    cursor: pointer;
  }
  input {
    margin: 0;
  }
  span.number {
    min-width: 2ch;
  }
</style>
