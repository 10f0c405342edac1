<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    onsubmit: (event: SubmitEvent) => void;
    fields: Snippet;
    /** These stay in view below the fields. */
    buttons: Snippet;
    /** What came of it, beside the form. */
    children: Snippet;
  }

  const { onsubmit, fields, buttons, children }: Props = $props();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onsubmit(event);
  }
</script>

<div class="sides">
  <form class="panel stack" onsubmit={submit}>
    {@render fields()}
    <div class="stack buttons">{@render buttons()}</div>
  </form>
  {@render children()}
</div>

<style>
  .sides {
    display: grid;
    flex: 1;
    gap: 16px;
    grid-template: minmax(0, 1fr) / 360px minmax(0, 1fr);
    min-height: 0;
  }

  form {
    align-self: start;
    gap: 14px;
    max-height: 100%;
    padding: 16px 16px 0;
    overflow: auto;
    /* A field that gets the focus must not stay behind the buttons. */
    scroll-padding-bottom: 72px;
  }

  form :global(summary) {
    font-weight: 580;
  }

  .buttons {
    position: sticky;
    bottom: 0;
    padding: 12px 0 16px;
    border-top: 1px solid var(--line);
    background: var(--panel);
  }
</style>
