<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    kind?: 'primary' | 'plain' | 'quiet';
    icon?: LucideIcon;
    /** The name of a button that shows only its icon. */
    label?: string;
    /** The key that does the same. */
    shortcut?: string;
  }

  const { kind = 'plain', icon: Icon, label, shortcut, children, ...rest }: Props = $props();
</script>

<button
  type="button"
  class={[kind, !children && 'square']}
  aria-label={label}
  title={label}
  aria-keyshortcuts={shortcut}
  {...rest}
>
  {#if Icon}<Icon size={16} />{/if}
  {@render children?.()}
  {#if shortcut && children}<kbd aria-hidden="true">{shortcut}</kbd>{/if}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 7px;
    height: 32px;
    padding: 0 12px;
    border: 1px solid transparent;
    border-radius: 7px;
    background: none;
    font-weight: 550;
    white-space: nowrap;
  }
  .square {
    width: 32px;
    padding: 0;
  }
  .plain {
    border-color: var(--line);
    background: var(--panel);
  }
  .quiet {
    color: var(--text-muted);
  }
  button:hover:enabled {
    background: var(--hover);
  }
  button[aria-pressed='true'] {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .primary {
    background: var(--accent);
    color: var(--on-accent);
  }
  .primary:hover:enabled {
    background: color-mix(in srgb, var(--accent) 86%, var(--text));
  }
  button:disabled {
    opacity: 0.45;
  }
</style>
