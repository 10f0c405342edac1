<script lang="ts">
  import Dialog from '../ui/Dialog.svelte';
  import type { Shortcut } from './shortcuts.ts';

  const CAPS: Partial<Record<string, string>> = { ' ': 'Space', ArrowLeft: '←', ArrowRight: '→' };

  interface Props {
    shortcuts: readonly Shortcut[];
    onclose: () => void;
  }

  const { shortcuts, onclose }: Props = $props();
</script>

<Dialog title="Keyboard shortcuts" {onclose}>
  <dl>
    {#each shortcuts as { keys, does } (does)}
      <div class="row">
        <dt class="grow">{does}</dt>
        <dd class="row">
          {#each keys as key (key)}<kbd>{CAPS[key] ?? key}</kbd>{/each}
        </dd>
      </div>
    {/each}
  </dl>
</Dialog>

<style>
  dl {
    columns: 2;
    column-gap: 32px;
  }
  div {
    height: 32px;
    break-inside: avoid;
  }
  dd {
    gap: 4px;
  }
</style>
