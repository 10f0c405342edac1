<script lang="ts">
  import type { EditState } from '#service';
  import X from '@lucide/svelte/icons/x';
  import Badge from '../ui/Badge.svelte';
  import Button from '../ui/Button.svelte';

  interface Props {
    entries: EditState['entries'];
    onremove?: (index: number) => void;
  }

  const { entries, onremove }: Props = $props();
</script>

{#if entries.length > 0}
  <ul aria-label="Edit list">
    {#each entries as { text, isPadding }, index (index)}
      <li class="row">
        <span class="grow">
          {text}
          {#if isPadding}<Badge tone="warning">Never recorded</Badge>{/if}
        </span>
        {#if onremove}
          <Button kind="quiet" icon={X} label="Remove: {text}" onclick={() => onremove(index)} />
        {/if}
      </li>
    {/each}
  </ul>
{:else}
  <p class="muted">None yet. Edits apply when you repair or export; the file stays as it is.</p>
{/if}

<style>
  li {
    min-height: 32px;
    margin-bottom: 4px;
    padding-left: 10px;
    border-radius: 6px;
    background: var(--page);
  }
  span {
    padding: 5px 0;
    overflow-wrap: anywhere;
  }
</style>
