<script lang="ts">
  import type { LegendEntry } from './colours.ts';

  const SHOWN = 12;

  const { entries }: { entries: readonly LegendEntry[] } = $props();
</script>

<ul class="muted">
  {#each entries.slice(0, SHOWN) as { name, colour }, index (index)}
    <li>
      <i data-picture style:background={colour}></i><span data-picture class="truncated">
        {name}
      </span>
    </li>
  {/each}
  {#if entries.length > SHOWN}<li>and {entries.length - SHOWN} more</li>{/if}
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 0 12px;
    font-size: 12px;
  }
  li {
    display: flex;
    align-items: center;
    gap: 5px;
    max-width: 200px;
  }
  i {
    flex: none;
    width: 9px;
    height: 9px;
    border-radius: 50%;
  }
</style>
