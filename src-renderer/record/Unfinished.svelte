<script lang="ts">
  import type { UnfinishedRecording } from '#service';
  import { counted } from '#vocabulary';
  import { app } from '../app/app.svelte.ts';
  import { service } from '../app/connection.ts';
  import Button from '../ui/Button.svelte';
  import Notice from '../ui/Notice.svelte';
  import { recording } from './recording.svelte.ts';

  let unfinished = $state.raw<UnfinishedRecording[]>([]);
  let doomed = $state<string>();

  async function load(): Promise<void> {
    unfinished = await service.listUnfinished();
  }

  async function recover(path: string): Promise<void> {
    recording.saved = await service.recoverUnfinished(path);
    app.route = { screen: 'record' };
  }

  app.attempt(load());
</script>

{#each unfinished as { path, name, steps, takes } (path)}
  <Notice tone="warning">
    <strong>{name}</strong> was interrupted before it was saved. {counted(steps, 'step')} in {counted(
      takes,
      'take',
    )} are safe.
    {#snippet actions()}
      {#if doomed === path}
        <Button onclick={() => app.attempt(service.deleteUnfinished(path).then(load))}>
          Delete for good
        </Button>
      {:else}
        <Button onclick={() => (doomed = path)}>Delete…</Button>
      {/if}
      <Button kind="primary" onclick={() => app.attempt(recover(path))}>Recover</Button>
    {/snippet}
  </Notice>
{/each}
