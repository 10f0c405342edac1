<script lang="ts">
  import type { Replay } from '#service';
  import Redo2 from '@lucide/svelte/icons/redo-2';
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import { untrack } from 'svelte';
  import { app } from '../app/app.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Notice from '../ui/Notice.svelte';
  import CursorTools from './CursorTools.svelte';
  import EditEntries from './EditEntries.svelte';
  import { Editor } from './editor.svelte.ts';
  import Effect from './Effect.svelte';
  import KeptEpisodes from './KeptEpisodes.svelte';
  import OperationForm from './OperationForm.svelte';
  import SplitDialog from './SplitDialog.svelte';

  interface Props {
    path: string;
    replay: Replay;
    frame: number;
    onjump: (frame: number) => void;
  }

  const { path, replay, frame, onjump }: Props = $props();
  const editor = $derived(Editor.of(path));
  const edits = $derived(editor.state);
  const isSettled = $derived(edits && !edits.staleness && !edits.unreadable);
  let isSplitting = $state(false);

  // An answer to a finding changes what the repair drops.
  $effect(() => {
    $state.snapshot(app.choices[path]);
    untrack(load);
  });

  function load(): void {
    void editor.load();
  }

  function undoByKey(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    const isTyping = (event.target as Element).matches('input:not([type=checkbox], [type=range])');
    if (!(event.ctrlKey || event.metaKey) || isTyping || !isSettled || isSplitting) return;
    if (key !== 'z' && key !== 'y') return;
    event.preventDefault();
    void (key === 'y' || event.shiftKey ? editor.redo() : editor.undo());
  }
</script>

<svelte:window onkeydown={undoByKey} onfocus={load} />

<div class="stack edit" aria-busy={editor.isBusy}>
  {#if edits?.unreadable}
    <Notice tone="error">{edits.unreadable} Until then this demo is not written.</Notice>
    <Button onclick={() => editor.settle(false)}>Discard the edit list</Button>
  {:else if edits?.staleness}
    <Notice tone="warning">
      This file, or your answer about its timing, changed after these edits were made.
      {#if edits.staleness === 'blocking'}
        They name episodes or steps, so it is not repaired or exported until you decide.
      {/if}
    </Notice>
    <div class="row">
      <Button onclick={() => editor.settle(true)}>Keep the edits</Button>
      <Button onclick={() => editor.settle(false)}>Discard them</Button>
    </div>
    <EditEntries entries={edits.entries} />
  {:else if edits}
    <Effect {edits} {frame} mark={editor.mark} {onjump} />
    <CursorTools {editor} episodes={replay.episodes} {frame} />
    <section class="stack" aria-label="Edits">
      <div class="row heading">
        <h2 class="grow">Edits</h2>
        <Button
          kind="quiet"
          icon={Undo2}
          label="Undo"
          shortcut="Control+Z"
          disabled={!editor.canUndo}
          onclick={() => editor.undo()}
        />
        <Button
          kind="quiet"
          icon={Redo2}
          label="Redo"
          shortcut="Control+Shift+Z"
          disabled={!editor.canRedo}
          onclick={() => editor.redo()}
        />
        <Button kind="quiet" disabled={edits.entries.length === 0} onclick={() => editor.clear()}>
          Clear
        </Button>
      </div>
      <EditEntries entries={edits.entries} onremove={(index) => editor.remove(index)} />
      <OperationForm
        spec={(edits.after ?? edits.before).spec}
        {frame}
        onadd={(operation) => editor.add(operation)}
      />
    </section>
  {:else if !editor.refusal}
    <p class="muted">Reading the file…</p>
  {/if}
  {#if editor.refusal}<Notice tone="error">{editor.refusal}</Notice>{/if}
  {#if isSettled && edits?.after}
    <KeptEpisodes
      episodes={replay.episodes}
      effect={edits.after}
      {onjump}
      onkeep={(index, isKept) => editor.setKept(index, isKept)}
    />
    <Button onclick={() => (isSplitting = true)}>Split into files…</Button>
    {#if edits.entries.length > 0}
      <details>
        <summary class="muted">Apply these edits to other demos</summary>
        <p>
          Give <code>retake edit --edits</code> this list. Its rules apply to any demo; episode and step
          numbers, to this one only.
        </p>
        <code class="path">{edits.listPath}</code>
      </details>
    {/if}
  {/if}
</div>
{#if isSplitting}<SplitDialog paths={[path]} onclose={() => (isSplitting = false)} />{/if}

<style>
  .edit {
    gap: 14px;
  }
  section {
    gap: 6px;
    padding-top: 8px;
    border-top: 1px solid var(--line);
  }
  .heading {
    gap: 0;
  }
  details > * {
    margin-bottom: 6px;
  }
  .path {
    overflow-wrap: anywhere;
    user-select: all;
  }
</style>
