<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import { untrack } from 'svelte';
  import { counted } from '#vocabulary';
  import { app } from '../app/app.svelte.ts';
  import { service } from '../app/connection.ts';
  import Button from '../ui/Button.svelte';
  import Choice from '../ui/Choice.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import Field from '../ui/Field.svelte';
  import { fileName, nameFor, whole } from '../ui/format.ts';
  import Notice from '../ui/Notice.svelte';
  import PathInput from '../ui/PathInput.svelte';
  import Screen from '../ui/Screen.svelte';
  import Workbench from '../ui/Workbench.svelte';
  import { BatchRun, type BatchKind } from './batch.svelte.ts';
  import FormatChoice from './FormatChoice.svelte';
  import LayoutChoice from './LayoutChoice.svelte';
  import Outcome from './Outcome.svelte';
  import TargetChoice from './TargetChoice.svelte';

  const WORDS = {
    repair: {
      title: 'Repair',
      verb: 'Repair',
      folder: 'repaired',
      promise:
        'Each demo gets a current, aligned copy with its true actions, and the folder a report. Your originals stay as they are.',
    },
    export: {
      title: 'Export for training',
      verb: 'Export',
      folder: 'exports',
      promise:
        'You get repaired demos, prepared for your trainer, and a config that trains as it is. Your originals stay as they are.',
    },
  };
  const DATASET_PROMISE =
    'You get a dataset for each behaviour, repaired and in true units. A dry run says first what this format cannot hold.';
  const TRAINERS = [
    { value: 'ppo', title: 'PPO', detail: 'The usual choice' },
    { value: 'poca', title: 'POCA', detail: 'For teams with group rewards' },
    { value: 'sac', title: 'SAC', detail: 'For slow environments' },
  ] as const;

  const METHODS = [
    { value: 'both', title: 'Cloning and GAIL' },
    { value: 'bc', title: 'Cloning alone' },
    { value: 'gail', title: 'GAIL alone' },
  ] as const;

  interface Props {
    kind: BatchKind;
    paths: readonly string[];
  }

  const { kind, paths }: Props = $props();
  const words = $derived(WORDS[kind]);
  const subject = $derived(
    paths.length === 1 ? fileName(paths[0]!) : counted(paths.length, 'demo'),
  );
  const batch = new BatchRun();
  const isDataset = $derived(batch.format !== 'mlagents');
  const needsTarget = $derived(!isDataset && !app.settings?.target);
  let out = $state(untrack(suggestFolder));

  function suggestFolder(): string {
    return app.inHome(words.folder, ...(kind === 'repair' ? [] : [nameFor(paths)]));
  }

  function run(event: SubmitEvent): void {
    void batch.run(kind, paths, out, event.submitter?.hasAttribute('data-dry-run') ?? false);
  }
</script>

<Screen title={words.title} subtitle={subject} onback={() => (app.route = { screen: 'library' })}>
  <Workbench onsubmit={run}>
    {#snippet fields()}
      {#if kind === 'export'}<FormatChoice bind:value={batch.format} />{/if}
      {#if isDataset}<LayoutChoice bind:value={batch.datasetTarget} />{:else}<TargetChoice />{/if}
      {#if kind === 'export' && !isDataset}
        <Choice
          label="Trainer"
          options={TRAINERS}
          value={app.settings?.trainer}
          onchange={(trainer) => app.attempt(app.updateSettings({ trainer }))}
        />
        <Field label="Learn by">
          {#snippet children(id)}
            <select {id} class="grow" bind:value={batch.method}>
              {#each METHODS as { value, title } (value)}<option {value}>{title}</option>{/each}
            </select>
          {/snippet}
        </Field>
        <Field label="Your own config" hint="Optional. Its settings and comments are kept.">
          {#snippet children(id)}<PathInput
              {id}
              what="file"
              isOptional
              bind:value={batch.base}
            />{/snippet}
        </Field>
      {/if}
      <Field label="Output folder">
        {#snippet children(id)}<PathInput {id} what="folder" bind:value={out} />{/snippet}
      </Field>
    {/snippet}
    {#snippet buttons()}
      {#if batch.progress}
        <div class="row">
          <progress
            class="grow"
            aria-label="Progress"
            value={batch.progress.done}
            max={batch.progress.total}
          ></progress>
          <span class="number muted">
            {whole(batch.progress.done)} of {whole(batch.progress.total)}
          </span>
          <Button onclick={() => app.attempt(service.cancelBatch())}>Cancel</Button>
        </div>
      {:else}
        <div class="row">
          <Button kind="primary" type="submit" disabled={needsTarget}>
            {words.verb}
          </Button>
          <Button type="submit" data-dry-run disabled={needsTarget}>Dry run</Button>
        </div>
        {#if needsTarget}
          <p class="muted">Choose your ML-Agents first. Retake asks once, and remembers.</p>
        {/if}
      {/if}
      {#if batch.problem}<Notice tone="error">{batch.problem}</Notice>{/if}
    {/snippet}
    {#if batch.report}
      <Outcome report={batch.report} wasDryRun={batch.wasDryRun} />
    {:else}
      <EmptyState icon={ListChecks} title="Nothing has been written yet">
        {isDataset ? DATASET_PROMISE : words.promise}
      </EmptyState>
    {/if}
  </Workbench>
</Screen>
