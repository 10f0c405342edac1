<script lang="ts">
  import type { SplitReport, SplitRule } from '#service';
  import { onDestroy, untrack } from 'svelte';
  import { counted, stepsInEpisodes } from '#vocabulary';
  import { app } from '../app/app.svelte.ts';
  import { desktop, service } from '../app/connection.ts';
  import { Task } from '../app/task.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Choice from '../ui/Choice.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';
  import { fileName, nameFor } from '../ui/format.ts';
  import Notice from '../ui/Notice.svelte';
  import PathInput from '../ui/PathInput.svelte';

  import Remarks from './Remarks.svelte';

  const SHOWN_PARTS = 50;
  const WAYS = [
    { value: 'validation', title: 'Train and validation', detail: 'Episodes drawn at random' },
    { value: 'parts', title: 'A number of files', detail: 'Episodes in order' },
    { value: 'episodes', title: 'Files of a size', detail: 'Episodes in order' },
  ] as const;
  const LABELS = {
    validation: 'Percent of episodes to hold out',
    parts: 'Files for each demo',
    episodes: 'Episodes in each file',
  };

  interface Props {
    paths: readonly string[];
    onclose: () => void;
  }

  const { paths, onclose }: Props = $props();
  const form = $props.id();
  const split = new Task<SplitReport>();
  const amounts = $state({ validation: 20, parts: 2, episodes: 10 });
  let way = $state<keyof typeof amounts>('validation');
  let seed = $state(0);
  let out = $state(untrack(() => app.inHome('split', nameFor(paths))));
  const parts = $derived(split.result?.parts ?? []);
  const shownParts = $derived(parts.slice(0, SHOWN_PARTS));

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const rules: Record<typeof way, SplitRule> = {
      validation: { validation: amounts.validation / 100, seed },
      parts: { parts: amounts.parts },
      episodes: { episodes: amounts.episodes },
    };
    void split.run(() => service.split(paths, { ...app.settled, out, rule: rules[way] }));
  }

  onDestroy(() => split.isRunning && app.attempt(service.cancelBatch()));
</script>

<Dialog
  title="Split {paths.length > 1 ? counted(paths.length, 'demo') : fileName(paths[0]!)}"
  {onclose}
>
  <form id={form} class="stack" onsubmit={submit}>
    <Choice label="Split into" options={WAYS} bind:value={way} />
    <div class="row">
      <Field label={LABELS[way]}>
        {#snippet children(id)}
          <input
            {id}
            class="grow"
            type="number"
            required
            min="1"
            max={way === 'validation' ? 99 : undefined}
            bind:value={amounts[way]}
          />
        {/snippet}
      </Field>
      {#if way === 'validation'}
        <Field label="Seed">
          {#snippet children(id)}<input
              {id}
              type="number"
              required
              min="0"
              bind:value={seed}
            />{/snippet}
        </Field>
      {/if}
    </div>
    <Field label="Output folder">
      {#snippet children(id)}<PathInput {id} what="folder" bind:value={out} />{/snippet}
    </Field>
  </form>
  {#if split.problem}<Notice tone="error">{split.problem}</Notice>{/if}
  {#if split.result}
    {#if parts.length > 0}
      <Notice tone="good">
        <strong>{counted(parts.length, 'file')} written.</strong>
        <ul>
          {#each shownParts as { name, episodes, steps = 0 } (name)}
            <li>{name}: {stepsInEpisodes({ steps, episodes })}</li>
          {/each}
          {#if parts.length > SHOWN_PARTS}<li>and more</li>{/if}
        </ul>
      </Notice>
    {/if}
    <Remarks report={split.result} />
    {#each split.result.notes as note (note)}<p class="muted">{note}</p>{/each}
  {/if}
  {#snippet actions()}
    {#if desktop && parts.length > 0}
      <Button onclick={() => desktop?.reveal(split.result!.out)}>Show folder</Button>
    {/if}
    <Button onclick={onclose}>{split.result ? 'Done' : 'Cancel'}</Button>
    <Button kind="primary" type="submit" {form} disabled={split.isRunning}>
      {split.isRunning ? 'Splitting…' : 'Split'}
    </Button>
  {/snippet}
</Dialog>
