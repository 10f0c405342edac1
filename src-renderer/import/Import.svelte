<script lang="ts">
  import Table from '@lucide/svelte/icons/table';
  import { app } from '../app/app.svelte.ts';
  import { desktop } from '../app/connection.ts';
  import { chooseCopies } from '../app/opening.ts';
  import Button from '../ui/Button.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import Field from '../ui/Field.svelte';
  import Notice from '../ui/Notice.svelte';
  import PathInput from '../ui/PathInput.svelte';
  import Screen from '../ui/Screen.svelte';
  import Workbench from '../ui/Workbench.svelte';
  import { ImportForm, inOwnWords, type Role } from './import-form.svelte.ts';
  import Imported from './Imported.svelte';

  const ROLES: readonly { role: Role; label: string }[] = [
    { role: 'observation', label: 'Observation' },
    { role: 'next-observation', label: 'Next observation' },
    { role: 'continuous-action', label: 'Continuous action' },
    { role: 'discrete-action', label: 'Discrete action' },
    { role: 'reward', label: 'Reward' },
    { role: 'terminated', label: 'Terminated' },
    { role: 'truncated', label: 'Truncated' },
    { role: 'episode', label: 'Episode' },
    { role: 'ignore', label: 'Ignore' },
  ];

  const form = new ImportForm();
  const { result, problem, isRunning } = $derived(form.task);

  async function choose(what: 'file' | 'folder'): Promise<void> {
    form.path = (desktop ? (await desktop.choose(what))[0] : await chooseCopies(what)) ?? form.path;
  }
</script>

<Screen
  title="Import"
  subtitle="Play that was logged outside Unity"
  onback={() => (app.route = { screen: 'library' })}
>
  <Workbench onsubmit={() => form.run()}>
    {#snippet fields()}
      <Field label="Data">
        {#snippet children(id)}
          <PathInput {id} bind:value={form.path} />
        {/snippet}
      </Field>
      <div class="row">
        <Button onclick={() => app.attempt(choose('file'))}>Choose a file</Button>
        <Button onclick={() => app.attempt(choose('folder'))}>Choose a Minari folder</Button>
      </div>
      <Field label="Behaviour name" hint="As in Unity's Behavior Parameters.">
        {#snippet children(id)}
          <input {id} class="grow" placeholder="From the data" bind:value={form.behavior} />
        {/snippet}
      </Field>
      <Field label="Discrete branches" hint="Their sizes, as in 3, 2.">
        {#snippet children(id)}
          <input
            {id}
            class="grow"
            placeholder="From the data"
            pattern=" *[1-9]\d* *(, *[1-9]\d* *)*"
            bind:value={form.branches}
          />
        {/snippet}
      </Field>
      <details bind:open={form.showsColumns}>
        <summary>Name the columns</summary>
        <p class="muted">With commas between them. * stands for any text.</p>
        {#each ROLES as { role, label } (role)}
          <label class="role">
            {label}
            <input
              placeholder="By its name"
              spellcheck="false"
              value={form.columns[role]}
              oninput={({ currentTarget }) => (form.columns[role] = currentTarget.value)}
            />
          </label>
        {/each}
      </details>
      <label class="row">
        <input type="checkbox" bind:checked={form.decimalComma} /> Decimal comma, as in 0,5
      </label>
      <label class="row">
        <input type="checkbox" bind:checked={form.rewardOnArrival} /> Reward on arrival, before the action
      </label>
      <Field label="Save as">
        {#snippet children(id)}
          <PathInput {id} bind:value={form.out} />{/snippet}
      </Field>
    {/snippet}
    {#snippet buttons()}
      <div class="row">
        <Button kind="primary" type="submit" disabled={isRunning}>Import</Button>
        {#if isRunning}<progress class="grow" aria-label="Importing"></progress>{/if}
      </div>
    {/snippet}
    {#if result}
      <Imported report={result} />
    {:else if problem}
      <div><Notice tone="error">{inOwnWords(problem)}</Notice></div>
    {:else}
      <EmptyState icon={Table} title="Make a demo of your own log">
        Retake reads CSV, JSON Lines, npz and Minari. It knows columns such as obs, action, reward
        and done by their names; name any others yourself. Your data stays as it is.
      </EmptyState>
    {/if}
  </Workbench>
</Screen>

<style>
  .role {
    display: grid;
    align-items: center;
    grid-template-columns: 130px minmax(0, 1fr);
    margin-top: 6px;
  }
</style>
