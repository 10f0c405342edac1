<script lang="ts">
  import { app } from '../app/app.svelte.ts';
  import Field from '../ui/Field.svelte';
  import PathInput from '../ui/PathInput.svelte';
  import { form } from './setup-form.svelte.ts';

  interface Props {
    suggestedName: string;
  }

  const { suggestedName }: Props = $props();
</script>

<div class="panel">
  <Field label="Name">
    {#snippet children(id)}<input
        {id}
        class="grow"
        placeholder={suggestedName}
        bind:value={form.name}
      />{/snippet}
  </Field>
  <Field label="Stop">
    {#snippet children(id)}
      <select {id} class="grow" bind:value={form.stopUnit}>
        <option value="">When I say so</option>
        <option value="episodes">After so many episodes</option>
        <option value="steps">After so many agent steps</option>
        <option value="environment-steps">After so many environment steps</option>
      </select>
      {#if form.stopUnit}
        <input
          class="count"
          type="number"
          aria-label="How many"
          required
          min="1"
          bind:value={form.stopCount}
        />
      {/if}
    {/snippet}
  </Field>
  <Field
    label="Lowest return to keep"
    hint="Takes below it are discarded. You can still keep one by hand."
  >
    {#snippet children(id)}<input
        {id}
        class="grow"
        type="number"
        step="any"
        placeholder="Keep all"
        bind:value={form.minReturn}
      />{/snippet}
  </Field>
  <Field label="Environment parameters" hint="Sent to the game before its first episode.">
    {#snippet children(id)}<input
        {id}
        class="grow"
        placeholder="gravity=9.81; mass=2"
        bind:value={form.parameters}
      />{/snippet}
  </Field>
  <Field label="Other agents">
    {#snippet children(id)}
      <select {id} class="grow" bind:value={form.others}>
        <option value="idle">Stand still</option>
        <option value="mirror">Mirror me</option>
        <option value="random">Act at random</option>
        <option value="model">Are played by a trained model</option>
      </select>
    {/snippet}
  </Field>
  <div class="switches">
    <label class="row">
      <input type="checkbox" bind:checked={form.modelPlaysForMe} />A model plays my agent until I
      touch the controls
    </label>
    <label class="row">
      <input type="checkbox" bind:checked={form.savesOthers} />Save the other agents too
    </label>
    <label class="row">
      <input type="checkbox" bind:checked={form.hasCountdown} />Count down before starting
    </label>
  </div>
  {#if form.usesModel}
    <Field
      label="Model"
      hint="An .onnx file from mlagents-learn, or a run's folder. The sample plays Ball."
    >
      {#snippet children(id)}<PathInput {id} what="file" bind:value={app.modelPath} />{/snippet}
    </Field>
    <label class="row">
      <input type="checkbox" bind:checked={form.isDeterministic} />Always take its likeliest action
    </label>
  {/if}
</div>

<style>
  .panel {
    display: grid;
    gap: 14px 20px;
    grid-template-columns: 1fr 1fr;
    padding: 16px;
  }
  .count {
    width: 90px;
  }
  .switches {
    display: grid;
    align-content: end;
    gap: 4px;
  }
</style>
