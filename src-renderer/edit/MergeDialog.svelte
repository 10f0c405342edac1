<script lang="ts">
  import type { MergeReport } from '#service';
  import { onMount, untrack } from 'svelte';
  import { counted, stepsInEpisodes } from '#vocabulary';
  import { app } from '../app/app.svelte.ts';
  import { service } from '../app/connection.ts';
  import { Task } from '../app/task.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';
  import { fileName, nameFor } from '../ui/format.ts';
  import Notice from '../ui/Notice.svelte';
  import PathInput from '../ui/PathInput.svelte';
  import MismatchCard from './MismatchCard.svelte';

  import Remarks from './Remarks.svelte';

  interface Props {
    paths: readonly string[];
    onclose: () => void;
  }

  const { paths, onclose }: Props = $props();
  const form = $props.id();
  const plan = new Task<MergeReport>();
  const merge = new Task<MergeReport>();
  let out = $state(untrack(() => app.inHome('merged', `${nameFor(paths)}.demo`)));
  let like = $state<string>();
  let pad = $state(false);

  const mismatches = $derived(plan.result?.mismatches ?? []);
  const isImpossible = $derived(mismatches.some(({ obstacles }) => obstacles.length > 0));
  const needsPadding = $derived(mismatches.some((mismatch) => mismatch.needsPadding));
  const isRunning = $derived(plan.isRunning || merge.isRunning);
  const isReady = $derived(like && !isRunning && !isImpossible && (pad || !needsPadding));

  async function compare(): Promise<void> {
    pad = false;
    await plan.run(() =>
      service.merge(paths, { ...app.settled, out, like, pad: true, dryRun: true }),
    );
    like = plan.result?.like?.path ?? like;
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const remap = mismatches.length > 0;
    void merge.run(() => service.merge(paths, { ...app.settled, out, like, remap, pad }));
  }

  async function open(path: string): Promise<void> {
    await service.addToLibrary([path]);
    app.route = { screen: 'replay', path };
  }

  onMount(() => {
    void compare();
    return () => isRunning && app.attempt(service.cancelBatch());
  });
</script>

<Dialog title="Merge {counted(paths.length, 'demo')}" {onclose}>
  {#if merge.result?.merged}
    {const { out: path, merged, notes } = $derived(merge.result)}
    <Notice tone="good">
      <strong>
        Merged {stepsInEpisodes(merged!)}.
      </strong>
      <p>{path}</p>
    </Notice>
    <Remarks report={merge.result} />
    {#each notes as note (note)}<p class="muted">{note}</p>{/each}
  {:else}
    <form id={form} class="stack" onsubmit={submit}>
      <p class="muted">
        Each demo is repaired and gets its edits, and all go into one new file. Your originals stay
        as they are.
      </p>
      <Field label="Merged file">
        {#snippet children(id)}<PathInput {id} bind:value={out} />{/snippet}
      </Field>
      <Field label="Take the spec of">
        {#snippet children(id)}
          <select {id} class="grow" disabled={isRunning} bind:value={like} onchange={compare}>
            {#each paths as path (path)}<option value={path}>{fileName(path)}</option>{/each}
          </select>
        {/snippet}
      </Field>
      {#if plan.isRunning}
        <p class="muted" role="status">Comparing the demos…</p>
      {:else if plan.result?.like && mismatches.length === 0}
        <Notice tone="good">Their specs agree.</Notice>
      {/if}
      {#each mismatches as mismatch (mismatch.path)}<MismatchCard {mismatch} />{/each}
      {#if needsPadding && !isImpossible}
        <label class="row">
          <input type="checkbox" bind:checked={pad} /> Fill what was never recorded with zeros
        </label>
      {/if}
      {const report = $derived(merge.result ?? plan.result)}
      {#if report}<Remarks {report} />{/if}
      {const problem = $derived(merge.problem ?? plan.problem)}
      {#if problem}<Notice tone="error">{problem}</Notice>{/if}
    </form>
  {/if}
  {#snippet actions()}
    {#if merge.result?.merged}
      <Button onclick={onclose}>Done</Button>
      <Button kind="primary" onclick={() => app.attempt(open(merge.result!.out))}>Open it</Button>
    {:else}
      <Button onclick={onclose}>Cancel</Button>
      {#if plan.problem}
        <Button kind="primary" onclick={compare}>Compare again</Button>
      {:else}
        <Button kind="primary" type="submit" {form} disabled={!isReady}>
          {merge.isRunning ? 'Merging…' : mismatches.length > 0 ? 'Remap and merge' : 'Merge'}
        </Button>
      {/if}
    {/if}
  {/snippet}
</Dialog>
