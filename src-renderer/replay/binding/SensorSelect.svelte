<script lang="ts">
  import type { BehaviorSpec } from '#service';
  import { sensorName } from '../../scene/names.ts';

  let { spec, sensor = $bindable() }: { spec: BehaviorSpec; sensor: number } = $props();
</script>

<label>
  <span class="muted">Sensor</span>
  <select bind:value={sensor}>
    {#each spec.sensors as { layout }, index (index)}
      {#if !layout}<option value={index}>{sensorName(spec, index)}</option>{/if}
    {/each}
  </select>
</label>
