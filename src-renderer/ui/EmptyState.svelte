<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { Snippet } from 'svelte';

  interface Props {
    icon: LucideIcon;
    title: string;
    children?: Snippet;
    actions?: Snippet;
  }

  const { icon: Icon, title, children, actions }: Props = $props();
</script>

<div class="empty">
  <span class="muted"><Icon size={26} /></span>
  <h2>{title}</h2>
  {#if children}<div class="muted text">{@render children()}</div>{/if}
  {#if actions}<div class="row">{@render actions()}</div>{/if}
</div>

<style>
  .empty {
    display: grid;
    flex: 1;
    place-content: center;
    justify-items: center;
    gap: 10px;
    height: 100%;
    padding: 24px;
    text-align: center;
  }
  span {
    display: grid;
    place-content: center;
    width: 56px;
    height: 56px;
    border: 1px solid var(--line);
    border-radius: 16px;
    background: var(--panel);
  }
  h2 {
    font-size: 16px;
  }
  .text {
    max-width: 460px;
    overflow-wrap: anywhere;
  }
  .row {
    margin-top: 8px;
  }
</style>
