<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import Repeat from '@lucide/svelte/icons/repeat';
  import SkipBack from '@lucide/svelte/icons/skip-back';
  import SkipForward from '@lucide/svelte/icons/skip-forward';
  import type { Snippet } from 'svelte';
  import Button from '../ui/Button.svelte';
  import { whole } from '../ui/format.ts';
  import { MAX_SPEED, MIN_SPEED, type Playback } from './playback.svelte.ts';

  interface Props {
    playback: Playback;
    children?: Snippet;
  }

  const { playback, children }: Props = $props();
</script>

<div class="transport">
  <Button
    kind="quiet"
    icon={SkipBack}
    label="Previous episode"
    onclick={() => playback.skipEpisode(-1)}
  />
  <Button kind="quiet" icon={ChevronLeft} label="Previous step" onclick={() => playback.step(-1)} />
  <Button
    kind="primary"
    icon={playback.isPlaying ? Pause : Play}
    label={playback.isPlaying ? 'Pause' : 'Play'}
    shortcut="Space"
    onclick={() => playback.toggle()}
  />
  <Button kind="quiet" icon={ChevronRight} label="Next step" onclick={() => playback.step(1)} />
  <Button
    kind="quiet"
    icon={SkipForward}
    label="Next episode"
    onclick={() => playback.skipEpisode(1)}
  />
  <Button
    kind="quiet"
    icon={Repeat}
    label="Loop the episode"
    aria-pressed={playback.loops}
    onclick={() => (playback.loops = !playback.loops)}
  />
  <label class="muted">
    Step
    <input
      id="go-to-step"
      type="number"
      min="0"
      max={playback.lastFrame}
      style:width="{String(playback.lastFrame).length + 3}ch"
      value={playback.frame}
      onfocus={() => (playback.isPlaying = false)}
      onchange={({ currentTarget }) => playback.seek(currentTarget.valueAsNumber || 0)}
    />
    of {whole(playback.lastFrame)}
  </label>
  <label class="muted">
    <input
      type="number"
      min={MIN_SPEED}
      max={MAX_SPEED}
      step="any"
      style:width="7ch"
      value={playback.speed}
      onchange={({ currentTarget }) => playback.setSpeed(currentTarget.valueAsNumber)}
    />
    steps/s
  </label>
  <span class="grow"></span>
  {@render children?.()}
</div>

<style>
  .transport {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
  }
  label {
    margin-left: 12px;
    font-size: 12.5px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .transport label input[type='number'] {
    min-height: 26px;
    padding: 0 6px;
    appearance: textfield;
    color: var(--text);
    text-align: right;
  }
  input::-webkit-inner-spin-button {
    display: none;
  }
</style>
