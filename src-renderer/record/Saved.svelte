<script lang="ts">
  import { stepsInEpisodes } from '#vocabulary';
  import { app } from '../app/app.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { fileName } from '../ui/format.ts';
  import Notice from '../ui/Notice.svelte';
  import { recording } from './recording.svelte.ts';

  const dismiss = (): void => (recording.saved = undefined);
</script>

{#if recording.saved}
  {#each recording.saved.files as { path, ...totals } (path)}
    <Notice tone="good" ondismiss={dismiss}>
      Saved <strong title={path}>{fileName(path)}</strong>: {stepsInEpisodes(totals)}.
      {#snippet actions()}
        <Button onclick={() => (app.route = { screen: 'replay', path })}>Replay</Button>
        <Button onclick={() => (app.route = { screen: 'export', paths: [path] })}>
          Export for training
        </Button>
      {/snippet}
    </Notice>
  {:else}
    <Notice tone="accent" ondismiss={dismiss}>No take was kept, so no file was written.</Notice>
  {/each}
  {#each recording.saved.notes as note (note)}<Notice tone="warning">{note}</Notice>{/each}
{/if}
