<script lang="ts">
  import type { BehaviorSpec, Replay, Scene } from '#service';
  import Camera from '@lucide/svelte/icons/camera';
  import Clapperboard from '@lucide/svelte/icons/clapperboard';
  import { onDestroy, tick } from 'svelte';
  import { demoStem } from '#vocabulary';
  import { app } from '../app/app.svelte.ts';
  import { isLastOfEpisode, isStandIn, numberOf } from '../scene/frames.ts';
  import SceneView from '../scene/SceneView.svelte';
  import Badge from '../ui/Badge.svelte';
  import Button from '../ui/Button.svelte';
  import { ENDINGS, fileName } from '../ui/format.ts';
  import ActionPad from './ActionPad.svelte';
  import type { Footage } from './footage.svelte.ts';
  import type { Playback } from './playback.svelte.ts';
  import { saveClip, savePicture } from './saving.ts';
  import type { Shortcut } from './shortcuts.ts';
  import { holds, type ActionValue, type PageFrame } from './step.ts';

  /** Of a longer episode, a clip has this many frames from the cursor on. */
  const MAX_CLIP_FRAMES = 3000;

  interface Props {
    replay: Replay;
    spec: BehaviorSpec;
    scene: Scene;
    playback: Playback;
    footage: Footage;
    frame: PageFrame;
    actions: readonly ActionValue[];
    onadjust: () => void;
  }

  const { replay, spec, scene, playback, footage, frame, actions, onadjust }: Props = $props();
  let view = $state<ReturnType<typeof SceneView>>();
  /** From 0 to 1 while a clip is made. */
  let filmed = $state<number>();
  let wantsClip = false;
  const subject = $derived({ spec, binding: scene.binding });
  const stem = $derived(demoStem(fileName(replay.path)));
  const isGuess = $derived(
    scene.origin === 'guessed' && scene.binding.fans.length + scene.binding.bodies.length > 0,
  );
  const remark = $derived.by(() => {
    if (holds(replay.repair.dropped, numberOf(frame))) return 'Repair drops this step';
    if (!isLastOfEpisode(frame)) return undefined;
    const ending = ENDINGS[frame.chunk.ends[frame.row]!];
    return isStandIn(frame)
      ? `${ending}; the last view was not recorded`
      : `${ending}; no action follows`;
  });

  function takePicture(): void {
    if (view) savePicture(view.picture(), `${stem} step ${numberOf(frame)}`);
  }

  async function* paintEpisode(canvas: HTMLCanvasElement): AsyncGenerator<void> {
    const { start, steps } = playback.episode;
    const first = steps < MAX_CLIP_FRAMES ? start : playback.frame;
    const count = Math.min(MAX_CLIP_FRAMES, start + steps + 1 - first);
    for (let done = 0; done < count && wantsClip; done++) {
      filmed = done / count;
      playback.step(first + done - playback.frame);
      await footage.load();
      await tick();
      view?.picture(canvas);
      yield;
    }
  }

  /** Asked again, it stops and saves what it has. */
  function film(): void {
    wantsClip = filmed === undefined;
    if (!view || !wantsClip) return;
    filmed = 0;
    const canvas = view.picture();
    const name = `${stem} episode ${playback.episodeIndex + 1}`;
    app.attempt(
      saveClip(canvas, paintEpisode(canvas), playback.speed, name).finally(
        () => (filmed = undefined),
      ),
    );
  }

  onDestroy(() => (wantsClip = false));

  export const shortcuts: Shortcut[] = [
    { keys: ['V'], does: 'Next 3D view', run: () => view?.nextLayer() },
    { keys: ['A', 'D'], does: 'Orbit left, right', run: (place) => view?.orbit(place ? -1 : 1, 0) },
    { keys: ['W', 'S'], does: 'Orbit up, down', run: (place) => view?.orbit(0, place ? -1 : 1) },
    { keys: ['F'], does: 'Follow the agent', run: () => view?.toggleFollow() },
    { keys: ['G'], does: 'Other episodes as ghosts', run: () => view?.toggleGhosts() },
    { keys: ['C'], does: 'Reset the camera', run: () => view?.resetCamera() },
    { keys: ['P'], does: 'Save the frame as PNG', run: takePicture },
    { keys: ['M'], does: 'Save the episode as video', run: film },
  ];
</script>

<div class="panel viewer" data-step={numberOf(frame)}>
  <div class="stage">
    <SceneView
      bind:this={view}
      {spec}
      {scene}
      {frame}
      past={footage.past}
      step={playback.frame - playback.episode.start}
    >
      {#if isGuess}
        <Button
          kind="quiet"
          title="The file holds no scene, so this one is guessed. Adjust it."
          onclick={onadjust}
        >
          <Badge tone="warning">Guess</Badge>
        </Button>
      {/if}
      <Button
        kind="quiet"
        icon={Camera}
        label="Save the frame as PNG"
        shortcut="P"
        onclick={takePicture}
      />
      {#if filmed === undefined}
        <Button
          kind="quiet"
          icon={Clapperboard}
          label="Save the episode as video"
          shortcut="M"
          onclick={film}
        />
      {:else}
        <Button onclick={film}>Stop at {Math.round(100 * filmed)}%</Button>
      {/if}
    </SceneView>
  </div>
  <ActionPad {subject} {actions} {remark} />
</div>

<style>
  .viewer {
    display: flex;
    flex-direction: column;
    min-height: 0;
    overflow: hidden;
  }
  .stage {
    position: relative;
    flex: 1;
  }
</style>
