<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from '../../ui/Button.svelte';

  interface Props {
    title: string;
    onremove?: () => void;
    children: Snippet;
  }

  const { title, onremove, children }: Props = $props();
  let isOpen = $state(false);
</script>

<details aria-label={title} bind:open={isOpen}>
  <summary class="truncated">{title}</summary>
  {#if isOpen}
    <div class="stack">
      {@render children()}
      {#if onremove}<Button onclick={onremove}>Remove</Button>{/if}
    </div>
  {/if}
</details>

<style>
  details {
    border-top: 1px solid var(--line);
  }
  summary {
    padding: 7px 0;
    font-weight: 580;
  }
  div {
    gap: 8px;
    padding-bottom: 12px;
  }
  div :global(label:has(> span + select, > span + input)) {
    display: grid;
    flex: 1;
    min-width: 0;
  }
</style>
