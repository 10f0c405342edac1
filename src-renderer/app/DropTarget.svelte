<script lang="ts">
  import FolderDown from '@lucide/svelte/icons/folder-down';
  import { app } from './app.svelte.ts';
  import { openDropped } from './opening.ts';

  let isOver = $state(false);

  function hover(event: DragEvent): void {
    event.preventDefault();
    isOver = event.dataTransfer?.types.includes('Files') ?? false;
  }

  function leave({ relatedTarget }: DragEvent): void {
    if (!relatedTarget) isOver = false;
  }

  function drop(event: DragEvent): void {
    event.preventDefault();
    isOver = false;
    if (event.dataTransfer?.types.includes('Files')) app.attempt(openDropped(event));
  }
</script>

<svelte:window ondragover={hover} ondragleave={leave} ondrop={drop} />

{#if isOver}
  <div><FolderDown size={40} />Drop demos or folders to open them</div>
{/if}

<style>
  div {
    position: fixed;
    z-index: 20;
    inset: 12px;
    display: grid;
    place-content: center;
    justify-items: center;
    gap: 12px;
    border: 2px dashed var(--accent);
    border-radius: 14px;
    background: color-mix(in srgb, var(--accent-soft) 92%, transparent);
    color: var(--accent);
    font-size: 17px;
    font-weight: 600;
    pointer-events: none;
  }
</style>
