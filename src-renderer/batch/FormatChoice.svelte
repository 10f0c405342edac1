<script lang="ts">
  import Field from '../ui/Field.svelte';
  import type { ExportFormat } from './batch.svelte.ts';

  const FORMATS: Record<ExportFormat, { title: string; hint?: string }> = {
    mlagents: { title: 'ML-Agents demos and config' },
    minari: { title: 'Minari', hint: 'Keeps every sensor and kind of action apart.' },
    imitation: { title: 'imitation', hint: 'Trajectories for its GAIL, AIRL and cloning.' },
    rllib: { title: 'RLlib', hint: 'Offline Parquet, with one row for each step.' },
    npz: { title: 'NumPy (npz)', hint: 'Plain arrays, for your own code.' },
    csv: { title: 'CSV', hint: 'For pandas and spreadsheets. Large pictures do not fit.' },
  };
  const options = Object.entries(FORMATS);

  interface Props {
    value: ExportFormat;
  }

  let { value = $bindable() }: Props = $props();
</script>

<Field label="Format" hint={FORMATS[value].hint}>
  {#snippet children(id)}
    <select {id} class="grow" bind:value>
      {#each options as [format, { title }] (format)}<option value={format}>{title}</option>{/each}
    </select>
  {/snippet}
</Field>
