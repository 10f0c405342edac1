<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';

  const ICONS = { good: CircleCheck, accent: Info, warning: TriangleAlert, error: CircleAlert };

  interface Props {
    tone: keyof typeof ICONS;
    children: Snippet;
    actions?: Snippet;
    ondismiss?: () => void;
  }

  const { tone, children, actions, ondismiss }: Props = $props();
  const Icon = $derived(ICONS[tone]);
</script>

<div
  class="notice row"
  role={tone === 'error' ? 'alert' : 'status'}
  style:background="var(--{tone}-soft)"
>
  <Icon size={18} color="var(--{tone})" />
  <div class="grow">{@render children()}</div>
  {@render actions?.()}
  {#if ondismiss}<Button kind="quiet" icon={X} label="Dismiss" onclick={ondismiss} />{/if}
</div>

<style>
  .notice {
    gap: 10px;
    min-height: 48px;
    padding: 8px 10px 8px 14px;
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }
  .notice > :global(svg) {
    flex: none;
  }
</style>
