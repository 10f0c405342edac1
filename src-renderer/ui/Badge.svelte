<script lang="ts" module>
  export type Tone = 'good' | 'accent' | 'warning' | 'error' | 'note';
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    tone: Tone;
    children: Snippet;
  }

  const { tone, children }: Props = $props();
</script>

<span
  style:color={tone === 'note' ? null : `var(--${tone})`}
  style:background={tone === 'note' ? null : `var(--${tone}-soft)`}
>
  {@render children()}
</span>

<style>
  span {
    flex: none;
    padding: 1px 8px;
    border-radius: 99px;
    background: var(--sunken);
    color: var(--text-muted);
    font-size: 12px;
    font-weight: 580;
    white-space: nowrap;
  }
</style>
