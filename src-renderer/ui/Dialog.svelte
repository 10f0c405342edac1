<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';

  interface Props {
    title: string;
    onclose: () => void;
    actions?: Snippet;
    children: Snippet;
  }

  const { title, onclose, actions, children }: Props = $props();
</script>

<dialog class="panel" aria-label={title} {onclose} {@attach (dialog) => dialog.showModal()}>
  <header class="row">
    <h2 class="grow">{title}</h2>
    <Button kind="quiet" icon={X} label="Close" onclick={onclose} />
  </header>
  <div class="body stack">{@render children()}</div>
  {#if actions}<footer class="row">{@render actions()}</footer>{/if}
</dialog>

<style>
  dialog[open] {
    display: flex;
    flex-direction: column;
    width: min(720px, 100vw - 48px);
    max-height: calc(100vh - 80px);
    padding: 0;
    box-shadow: var(--shadow);
    color: inherit;
  }
  dialog::backdrop {
    background: #00000066;
  }
  header,
  footer {
    padding: 12px 12px 12px 20px;
  }
  h2 {
    font-size: 16px;
  }
  .body {
    padding: 2px 20px 16px;
    overflow: auto;
  }
  footer {
    justify-content: end;
    border-top: 1px solid var(--line);
  }
</style>
