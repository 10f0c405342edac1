<script lang="ts">
  import type { GameInfo } from '#service';
  import CircleDot from '@lucide/svelte/icons/circle-dot';
  import { EDITOR_PORT } from '#vocabulary';
  import { app } from '../app/app.svelte.ts';
  import { service } from '../app/connection.ts';
  import { Task } from '../app/task.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Choice from '../ui/Choice.svelte';
  import Field from '../ui/Field.svelte';
  import { fileName } from '../ui/format.ts';
  import Notice from '../ui/Notice.svelte';
  import PathInput from '../ui/PathInput.svelte';
  import Screen from '../ui/Screen.svelte';
  import { recording } from './recording.svelte.ts';
  import Saved from './Saved.svelte';
  import { form } from './setup-form.svelte.ts';
  import SetupOptions from './SetupOptions.svelte';
  import Unfinished from './Unfinished.svelte';

  const SOURCES = [
    { value: 'sandbox', title: 'Sandbox', detail: 'Try it on a built-in game' },
    { value: 'editor', title: 'Unity editor', detail: 'Your project, unchanged: just press Play' },
    { value: 'build', title: 'Built player', detail: 'Retake starts it and ends it' },
  ] as const;

  interface Props {
    continues?: string;
  }

  const { continues }: Props = $props();
  let games = $state.raw<GameInfo[]>([]);
  const task = new Task<void>();
  const { problem, isRunning: isStarting } = $derived(task);
  app.attempt(service.listGames().then((list) => (games = list)));

  const suggestedName = $derived(
    (continues && fileName(continues).replace(/(-\d+)?\.demo$/i, '')) ||
      (form.source === 'sandbox' && games.find(({ name }) => name === form.game)?.title) ||
      'Recording',
  );

  async function start(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    recording.saved = undefined;
    await task.run(() =>
      service.startRecording(form.toSetup(games, form.name.trim() || suggestedName, continues)),
    );
  }
</script>

<Screen
  title="Record"
  subtitle="Play an agent yourself. Each action is stored beside the observation that it answered."
>
  <form class="stack" onsubmit={start}>
    <Saved />
    <Unfinished />
    {#if continues}
      <Notice tone="accent">
        Going on with <strong>{fileName(continues)}</strong>. The new file will hold its episodes,
        then today's.
      </Notice>
    {/if}
    <div class="panel stack">
      <Choice label="What will you play?" options={SOURCES} bind:value={form.source} />
      {#if form.source === 'sandbox'}
        <Choice
          label="Game"
          options={games.map(({ name, title, summary }) => ({
            value: name,
            title,
            detail: summary,
          }))}
          bind:value={form.game}
        />
      {:else}
        {#if form.source === 'editor'}
          <Field
            label="Port"
            hint="{EDITOR_PORT}, unless it was changed under Project Settings > ML-Agents."
          >
            {#snippet children(id)}<input
                {id}
                type="number"
                required
                min="1"
                max="65535"
                bind:value={form.port}
              />{/snippet}
          </Field>
        {:else}
          <Field label="Player" hint="The .exe, .app or .x86_64 file that Unity built.">
            {#snippet children(id)}<PathInput
                {id}
                what="file"
                bind:value={form.playerPath}
              />{/snippet}
          </Field>
        {/if}
        <label class="row">
          <input type="checkbox" bind:checked={form.isTurnBased} />It is a board game: wait for me
          at every turn
        </label>
      {/if}
    </div>
    <SetupOptions {suggestedName} />
    {#if problem}<Notice tone="error">{problem}</Notice>{/if}
    <div class="row">
      <Button kind="primary" type="submit" icon={CircleDot} disabled={isStarting}>
        Start recording
      </Button>
    </div>
  </form>
</Screen>

<style>
  form {
    gap: 14px;
    overflow: auto;
  }
  form > :global(*) {
    max-width: 920px;
  }
  .panel {
    gap: 16px;
    padding: 16px;
  }
</style>
