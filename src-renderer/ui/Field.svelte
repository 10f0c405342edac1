<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    hint?: string;
    /** Gets the id to put on the control that the label names. */
    children: Snippet<[id: string]>;
  }

  const { label, hint, children }: Props = $props();
  const id = $props.id();
</script>

<div class="field">
  <label for={id}>{label}</label>
  <div class="row">{@render children(id)}</div>
  {#if hint}<p class="muted">{hint}</p>{/if}
</div>

<style>
  .field {
    display: grid;
    align-content: start;
    gap: 4px;
    grid-template-columns: minmax(0, 1fr);
  }
  label {
    font-weight: 580;
  }
  p {
    font-size: 12.5px;
  }
</style>
