<script lang="ts">
  import { EDITOR_PORT } from '#vocabulary';
  import { library } from '../library/library.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Field from '../ui/Field.svelte';
  import PathInput from '../ui/PathInput.svelte';
  import { preflight } from './preflight.svelte.ts';

  const demos = $props.id();

  function readGameAgain(): void {
    preflight.behaviors = undefined;
    void preflight.check();
  }
</script>

<Field label="Config" hint="The YAML file that you give the trainer.">
  {#snippet children(id)}
    <PathInput {id} what="file" isOptional bind:value={preflight.config} />
  {/snippet}
</Field>
<Field label="Demos" hint="A file or a folder. Those that the config names are always checked.">
  {#snippet children(id)}
    <PathInput {id} what="folder" isOptional list={demos} bind:value={preflight.demo} />
  {/snippet}
</Field>
<Field label="Compare with">
  {#snippet children(id)}
    <select {id} class="grow" bind:value={preflight.gameKind}>
      <option value="none">Nothing</option>
      <option value="live">The game, running in Unity</option>
      <option value="demo">Another demo</option>
    </select>
  {/snippet}
</Field>
{#if preflight.gameKind === 'demo'}
  <Field label="Other demo" hint="One that was recorded from the game as it is now.">
    {#snippet children(id)}
      <PathInput {id} what="file" list={demos} bind:value={preflight.gameDemo} />
    {/snippet}
  </Field>
{:else if preflight.gameKind === 'live'}
  <Field label="Port" hint="Unity's editor dials {EDITOR_PORT}.">
    {#snippet children(id)}
      <input
        {id}
        class="grow"
        type="number"
        min="1"
        max="65535"
        required
        bind:value={preflight.port}
      />
      {#if preflight.behaviors}
        <Button disabled={!!preflight.activity} onclick={readGameAgain}>Read the game again</Button>
      {/if}
    {/snippet}
  </Field>
{/if}
<details>
  <summary>How you start the trainer</summary>
  <div class="stack">
    <Field label="Working folder" hint="Where a relative demo_path starts from.">
      {#snippet children(id)}
        <PathInput {id} what="folder" isOptional bind:value={preflight.workingFolder} />
      {/snippet}
    </Field>
    <Field label="Overrides" hint="One a line, as in num_envs=256.">
      {#snippet children(id)}
        <textarea {id} class="grow" rows="2" spellcheck="false" bind:value={preflight.overrides}
        ></textarea>
      {/snippet}
    </Field>
    <Field label="Agents in each environment" hint="For rl_games.">
      {#snippet children(id)}
        <input {id} class="grow" type="number" min="1" bind:value={preflight.agents} />
      {/snippet}
    </Field>
  </div>
</details>

<datalist id={demos}>
  {#each library.rows as { path } (path)}<option value={path}></option>{/each}
</datalist>

<style>
  details > div {
    margin-top: 10px;
  }
  textarea {
    padding-block: 6px;
    resize: vertical;
  }
</style>
