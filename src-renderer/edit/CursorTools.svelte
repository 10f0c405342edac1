<script lang="ts">
  import type { Episode } from '#service';
  import { episodeAt } from '../replay/playback.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { whole } from '../ui/format.ts';
  import type { Editor } from './editor.svelte.ts';

  interface Props {
    editor: Editor;
    episodes: readonly Episode[];
    frame: number;
  }

  const { editor, episodes, frame }: Props = $props();
  const index = $derived(episodeAt(episodes, frame));
  const { start, steps } = $derived(episodes[index]!);
  const isDropped = $derived(editor.state?.after?.dropped.includes(index) ?? false);
  const isMarking = $derived(editor.mark !== undefined);
  const first = $derived(Math.min(editor.mark ?? frame, frame));
  const last = $derived(Math.max(editor.mark ?? frame, frame));

  function finish(op: 'cut-steps' | 'keep-steps'): void {
    void editor.add({ op, first, last });
    editor.mark = undefined;
  }
</script>

<div class="tools" role="group" aria-label="At the cursor">
  <Button onclick={() => editor.setKept(index, isDropped)}>
    {isDropped ? 'Keep' : 'Drop'} episode {whole(index + 1)}
  </Button>
  <Button onclick={() => (editor.mark = isMarking ? undefined : frame)}>
    {isMarking ? 'Clear the mark' : 'Mark a stretch'}
  </Button>
  {#if isMarking}
    <p class="muted">Steps {whole(first)} to {whole(last)}. Move the cursor to the other end.</p>
    <Button onclick={() => finish('cut-steps')}>Cut it</Button>
    <Button onclick={() => finish('keep-steps')}>Keep only it</Button>
  {:else}
    <div class="wide">
      <Button
        disabled={frame === start || frame === start + steps}
        onclick={() => editor.add({ op: 'split-at', step: frame })}
      >
        Start a new episode here
      </Button>
    </div>
  {/if}
</div>

<style>
  .tools {
    display: grid;
    gap: 6px;
    grid-template-columns: 1fr 1fr;
    font-variant-numeric: tabular-nums;
  }
  p,
  .wide {
    display: grid;
    grid-column: span 2;
  }
</style>
