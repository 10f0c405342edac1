<script lang="ts">
  import type { Comparison } from '#service';
  import { counted, percent } from '#vocabulary';
  import { app } from '../app/app.svelte.ts';
  import { service } from '../app/connection.ts';
  import { Task } from '../app/task.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Field from '../ui/Field.svelte';
  import { short, whole } from '../ui/format.ts';
  import Notice from '../ui/Notice.svelte';
  import PathInput from '../ui/PathInput.svelte';

  interface Props {
    path: string;
    comparison: Comparison | undefined;
    onjump: (frame: number) => void;
  }

  let { path, comparison = $bindable(), onjump }: Props = $props();
  const task = new Task<Comparison>();
  const { problem, isRunning: isComparing } = $derived(task);

  async function compare(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    comparison = undefined;
    await task.run(() => service.compareWithModel(path, app.modelPath));
    comparison = task.result;
  }
</script>

<form class="stack" onsubmit={compare}>
  <Field
    label="Trained model"
    hint="An .onnx file from mlagents-learn. It is shown what you saw, and its action is laid over yours."
  >
    {#snippet children(id)}<PathInput {id} what="file" bind:value={app.modelPath} />{/snippet}
  </Field>
  <Button kind="primary" type="submit" disabled={isComparing}>
    {isComparing ? 'Comparing…' : 'Compare'}
  </Button>
  {#if problem}<Notice tone="error">{problem}</Notice>{/if}
  {#if comparison}
    {const { agreement, steps, continuousError, sameChoices, peaks } = $derived(comparison)}
    <div role="status">
      <h2>{percent(agreement)} agreement over {counted(steps, 'step')}</h2>
      {#if continuousError !== undefined}
        <p class="muted">Continuous values are {short(continuousError)} apart on average.</p>
      {/if}
      {#if sameChoices !== undefined}
        <p class="muted">{percent(sameChoices)} of choices are the same.</p>
      {/if}
    </div>
    <ul aria-label="Where they differ most">
      {#each peaks as { frame, disagreement } (frame)}
        <li class="row">
          <Button onclick={() => onjump(frame)}>Step {whole(frame)}</Button>
          <span class="grow number muted">{percent(disagreement)} apart around it</span>
        </li>
      {/each}
    </ul>
  {/if}
</form>

<style>
  ul {
    display: grid;
    gap: 4px;
  }
</style>
