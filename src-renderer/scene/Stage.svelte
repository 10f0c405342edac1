<script lang="ts">
  import type { BehaviorSpec, Chunk } from '#service';
  import { short } from '../ui/format.ts';

  interface Props {
    spec: BehaviorSpec;
    chunk: Chunk;
    row: number;
    /** Frames come from a running game, and the mouse belongs to it. */
    isLive?: boolean;
  }

  const { spec, chunk, row, isLive = false }: Props = $props();
</script>

<dl aria-label={isLive ? 'Live observations' : 'Observations'}>
  {#each chunk.observations as column, sensor (sensor)}
    {const width = $derived(column.length / chunk.length)}
    <dt>{spec.sensors[sensor]?.name}</dt>
    <dd>
      {Array.isArray(column)
        ? 'Image'
        : Array.from(column.subarray(row * width, (row + 1) * width), short).join(' ')}
    </dd>
  {/each}
</dl>
