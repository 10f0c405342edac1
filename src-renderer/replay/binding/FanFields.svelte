<script lang="ts">
  import type { Fan } from '#service';
  import { sliceWidth, type Subject } from '../../scene/frames.ts';
  import NamesField from './NamesField.svelte';
  import NumberField from './NumberField.svelte';
  import SensorSelect from './SensorSelect.svelte';

  let { subject, fan = $bindable() }: { subject: Subject; fan: Fan } = $props();
  const width = $derived(sliceWidth(subject, fan.sensor));
  const needed = $derived(fan.start + fan.rays * (fan.tags.length + 2));

  /** A list of angles would override what the form sets. */
  function spread(change: Partial<Fan>): void {
    Object.assign(fan, change, { angles: undefined });
  }
</script>

<SensorSelect spec={subject.spec} bind:sensor={fan.sensor} />
<NamesField label="Detectable tags" bind:names={fan.tags} />
<div class="row">
  <NumberField label="Rays" min={1} max={4096} bind:value={fan.rays} />
  <NumberField label="First value" min={0} max={width - 1} bind:value={fan.start} />
</div>
{#if needed > width}
  <p role="alert">These rays and tags need {needed} values, and the sensor has {width}.</p>
{/if}
<div class="row">
  <NumberField
    label="Max ray degrees"
    min={0}
    max={180}
    step="any"
    bind:value={() => fan.maxDegrees, (maxDegrees) => spread({ maxDegrees })}
  />
  <NumberField label="Ray length" min={0.01} step="any" bind:value={fan.length} />
</div>
<div class="row">
  <NumberField label="Start height" step="any" bind:value={fan.heights[0]} />
  <NumberField label="End height" step="any" bind:value={fan.heights[1]} />
</div>
<label>
  <span class="muted">Order</span>
  <select bind:value={() => fan.order, (order) => spread({ order })}>
    <option value="alternating">Ahead, then right and left in turn</option>
    <option value="sweep">From right to left</option>
  </select>
</label>

<style>
  p {
    color: var(--error);
  }
</style>
