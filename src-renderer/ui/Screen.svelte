<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';

  interface Props {
    title: string;
    subtitle?: string;
    onback?: () => void;
    actions?: Snippet;
    children: Snippet;
  }

  const { title, subtitle, onback, actions, children }: Props = $props();
</script>

<section>
  <header class="row">
    {#if onback}<Button
        kind="quiet"
        icon={ArrowLeft}
        label="Back to the library"
        onclick={onback}
      />{/if}
    <div class="grow">
      <h1 class="truncated">{title}</h1>
      {#if subtitle}<p class="muted truncated">{subtitle}</p>{/if}
    </div>
    {@render actions?.()}
  </header>
  {@render children()}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 14px;
    height: 100%;
    padding: 14px 20px 20px;
  }
  header {
    flex: none;
    min-height: 48px;
  }
</style>
