<script lang="ts">
  import { Missing, shortest } from '#vocabulary';
  import { slicesOf, type Subject } from '../scene/frames.ts';
  import { actionName, sensorName } from '../scene/names.ts';
  import { pixelsOf } from '../scene/tiles/pixels.ts';
  import { short } from '../ui/format.ts';
  import type { ChartedChannels } from './charts/channels.svelte.ts';
  import PixelProbe from './PixelProbe.svelte';
  import { hasModelValues, type ActionValue, type PageFrame } from './step.ts';
  import ValueList from './ValueList.svelte';

  const MAX_SLICES = 256;

  interface Props {
    subject: Subject;
    frame: PageFrame;
    actions: readonly ActionValue[];
    charted: ChartedChannels;
  }

  const { subject, frame, actions, charted }: Props = $props();
  const { chunk, row } = $derived(frame);
  const scalars = $derived({
    'Reward on the way here':
      chunk.missing[row]! & Missing.Reward ? 'not recorded' : shortest(chunk.rewards[row]!),
    'Return so far': shortest(Math.fround(chunk.returns[row]!)),
    ...(chunk.groupIds[row] !== 0 && { 'Group reward': shortest(chunk.groupRewards[row]!) }),
    ...(chunk.byModel[row] && { 'Played by': 'a model' }),
  });
  const hasModel = $derived(hasModelValues(actions));
  const text = (value: number): string => (Number.isNaN(value) ? '–' : shortest(value));

  /** Stacks newest first, and entities in their order. */
  function partsOf(sensor: number): { title: string; values: Float32Array; start: number }[] {
    const name = sensorName(subject.spec, sensor);
    const isBuffer = subject.spec.sensors[sensor]?.shape.length === 2;
    const parts = slicesOf(subject, frame, sensor).map((values, slice, { length }) => {
      const age = length - 1 - slice;
      const title = isBuffer ? `${name}, entity ${slice}` : age > 0 ? `${name}, ${age} back` : name;
      return { title, values, start: slice * values.length };
    });
    return (isBuffer ? parts : parts.reverse()).slice(0, MAX_SLICES);
  }
</script>

<div class="values stack">
  <dl>
    {#each Object.entries(scalars) as [name, value] (name)}
      <dt>{name}</dt>
      <dd class="number">{value}</dd>
    {/each}
  </dl>
  <table aria-label="Action values">
    <thead class="muted">
      <tr>
        <th scope="col">Action</th><th scope="col" class="number">As recorded</th><th
          scope="col"
          class="number"
        >
          Repaired
        </th>
        {#if hasModel}<th scope="col" class="number">Model</th>{/if}
      </tr>
    </thead>
    <tbody>
      {#each actions as { recorded, repaired, model }, index (index)}
        <tr>
          <th scope="row" class="truncated">{actionName(subject, index)}</th>
          <td class={['number', { differs: !Object.is(recorded, repaired) }]}>{text(recorded)}</td>
          <td class="number">{text(repaired)}</td>
          {#if hasModel}<td class="number">{short(model)}</td>{/if}
        </tr>
      {/each}
    </tbody>
  </table>
  <div>
    {#each subject.spec.sensors as kind, sensor (sensor)}
      {#if kind.layout}
        <PixelProbe
          title={sensorName(subject.spec, sensor)}
          pixels={pixelsOf(kind, frame, sensor)}
        />
      {:else}
        {const parts = $derived(partsOf(sensor))}
        {#each parts as part, place (place)}
          <ValueList {...part} {subject} {sensor} {charted} startsOpen={place === 0} />
        {/each}
      {/if}
    {/each}
  </div>
</div>

<style>
  .values {
    gap: 10px;
    font-size: 12.5px;
  }
  .values > * + * {
    padding-top: 8px;
    border-top: 1px solid var(--line);
  }
  dl {
    display: grid;
    grid-template-columns: 1fr auto;
    line-height: 22px;
  }
  table {
    width: 100%;
    border-spacing: 0;
    table-layout: fixed;
    line-height: 22px;
  }
  th,
  td {
    padding: 0;
    font-weight: inherit;
  }
  th:first-child {
    width: 29%;
    text-align: left;
  }
  .differs {
    color: var(--warning);
  }
</style>
