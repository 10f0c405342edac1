<script lang="ts">
  import type { BehaviorSpec, Scene } from '#service';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Focus from '@lucide/svelte/icons/focus';
  import Ghost from '@lucide/svelte/icons/ghost';
  import LocateFixed from '@lucide/svelte/icons/locate-fixed';
  import type { Snippet } from 'svelte';
  import { app } from '../app/app.svelte.ts';
  import Button from '../ui/Button.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import { episodesOf, numberOf, type Frame } from './frames.ts';
  import { paintPictureOf } from './picture.ts';
  import { tilesOf } from './tiles/tiles.ts';
  import Tiles from './tiles/Tiles.svelte';
  import type { Models } from './world/layer.ts';
  import { layersOf } from './world/layers.ts';
  import { disposeModels, loadModels } from './world/models.ts';
  import { sharedRenderer } from './world/world.ts';
  import WorldView from './world/WorldView.svelte';

  const NO_PATHS: Frame[][] = [];

  interface Props {
    spec: BehaviorSpec;
    scene: Scene;
    frame: Frame;
    /** The frames of the episode that led here, oldest first. */
    past?: readonly Frame[];
    /** How far the frame is into its episode. */
    step?: number;
    isLive?: boolean;
    /** More for the toolbar. */
    children?: Snippet;
  }

  const { spec, scene, frame, past = [], step = 0, isLive = false, children }: Props = $props();
  let root: HTMLElement;
  let world = $state<ReturnType<typeof WorldView>>();
  let chosen = $state<string>();
  let follows = $state(false);
  let showsGhosts = $state(true);
  let models = $state.raw<Models>(new Map());

  const subject = $derived({ spec, binding: scene.binding });
  const episodes = $derived(episodesOf(scene.sample));
  const possible = $derived(layersOf(spec, scene, episodes.flat()));
  const renderer = $derived(possible.length > 0 ? sharedRenderer() : null);
  const layers = $derived(renderer ? possible : []);
  const layer = $derived(layers.find(({ name }) => name === chosen) ?? layers[0]);
  const hasImage = $derived(spec.sensors.some(({ layout }) => layout));
  const tiles = $derived(tilesOf(subject, frame, !layer && !(isLive && hasImage)));
  const paths = $derived(showsGhosts && !isLive && layer?.locate ? episodes : NO_PATHS);
  const ghosts = $derived(
    paths
      .flatMap((frames) => frames[step] ?? [])
      .filter((ghost) => numberOf(ghost) !== numberOf(frame)),
  );

  export const resetCamera = (): void => {
    follows = false;
    world?.resetCamera();
  };
  export const orbit = (left: number, up: number): void => world?.orbit(left, up);
  export const toggleFollow = (): void => void (follows = !follows);
  export const toggleGhosts = (): void => void (showsGhosts = !showsGhosts);
  export function nextLayer(): void {
    chosen = layers[(layers.findIndex((one) => one === layer) + 1) % layers.length]?.name;
  }

  /** What is on the stage now. A new canvas has even sides, as video needs. */
  export function picture(canvas?: HTMLCanvasElement): HTMLCanvasElement {
    const even = (length: number): number => 2 * Math.round((length * devicePixelRatio) / 2);
    const size = { width: even(root.clientWidth), height: even(root.clientHeight) };
    canvas ??= Object.assign(document.createElement('canvas'), size);
    world?.render();
    paintPictureOf(root, canvas);
    return canvas;
  }

  $effect(() => {
    const loading = loadModels(scene.binding.bodies);
    app.attempt(loading.then((loaded) => (models = loaded)));
    return () => void loading.then(disposeModels, () => undefined);
  });
</script>

<div
  class={['scene', { isLive }]}
  role="group"
  aria-label={isLive ? 'Live observations' : 'Observations'}
  bind:this={root}
>
  {#if renderer && layer}
    <WorldView
      bind:this={world}
      {renderer}
      {layer}
      {paths}
      moment={{ frame, past, ghosts, follows, models }}
      takesInput={!isLive}
    />
  {/if}
  {#if tiles.length > 0}<Tiles {tiles} />{/if}
  {#if spec.sensors.length === 0}
    <EmptyState icon={EyeOff} title="No observations were stored">
      Its actions and rewards can still be seen below.
    </EmptyState>
  {/if}
  {#if !isLive}
    <div class="tools">
      {#if layers.length > 1}
        {#each layers as { name } (name)}
          <Button kind="quiet" aria-pressed={name === layer?.name} onclick={() => (chosen = name)}>
            {name}
          </Button>
        {/each}
      {/if}
      {#if layer?.locate}
        <Button
          kind="quiet"
          icon={Ghost}
          label="Other episodes as ghosts"
          shortcut="G"
          aria-pressed={showsGhosts}
          onclick={toggleGhosts}
        />
        <Button
          kind="quiet"
          icon={LocateFixed}
          label="Follow the agent"
          shortcut="F"
          aria-pressed={follows}
          onclick={toggleFollow}
        />
      {/if}
      {#if layer}
        <Button
          kind="quiet"
          icon={Focus}
          label="Reset the camera"
          shortcut="C"
          onclick={resetCamera}
        />
      {:else if possible.length > 0}
        <span class="muted">The 3D view needs WebGL.</span>
      {/if}
      <span class="grow"></span>
      {@render children?.()}
    </div>
  {/if}
</div>

<style>
  .scene {
    position: absolute;
    inset: 0;
    display: flex;
    background: var(--stage);
    --tiles-top: 42px;
  }
  .isLive {
    --tiles-top: 48px;
  }
  .tools {
    position: absolute;
    inset: 6px 6px auto;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px;
    font-size: 12.5px;
    pointer-events: none;
  }
  .tools :global(button) {
    height: 28px;
    pointer-events: auto;
  }
  .tools :global(button:not(.square)) {
    padding: 0 8px;
  }
  .tools .muted {
    padding-left: 8px;
  }
</style>
