<script lang="ts">
  import type { BehaviorSpec, Chunk, SceneBinding } from '#service';
  import { untrack } from 'svelte';
  import { app } from '../app/app.svelte.ts';
  import { service } from '../app/connection.ts';
  import { tilesOf } from './tiles/tiles.ts';
  import Tiles from './tiles/Tiles.svelte';
  import { bodiesLayer } from './world/bodies.ts';
  import { raysLayer } from './world/rays.ts';
  import { sharedRenderer } from './world/world.ts';
  import WorldView from './world/WorldView.svelte';

  interface Props {
    spec: BehaviorSpec;
    chunk: Chunk;
    row: number;
    /** Frames come from a running game, and the mouse belongs to it. */
    isLive?: boolean;
  }

  const { spec, chunk, row, isLive = false }: Props = $props();
  const behavior = $derived(spec);
  let binding = $state.raw<SceneBinding>();
  const subject = $derived(binding && { spec: behavior, binding });
  const frame = $derived({ chunk, row });
  const layer = $derived.by(() => {
    if (subject?.binding.fans.length) return raysLayer(subject);
    if (subject?.binding.bodies.length) return bodiesLayer(subject, [untrack(() => frame)]);
    return undefined;
  });
  const renderer = $derived(layer && sharedRenderer());
  const tiles = $derived(subject ? tilesOf(subject, frame, !renderer) : []);

  $effect(() => {
    app.attempt(service.findSceneBinding(behavior).then((found) => (binding = found)));
  });
</script>

<div role="group" aria-label={isLive ? 'Live observations' : 'Observations'}>
  {#if renderer && layer}
    <WorldView
      {renderer}
      {layer}
      moment={{ frame, past: [], ghosts: [], follows: false, models: new Map() }}
      paths={[]}
      takesInput={!isLive}
    />
  {/if}
  {#if tiles.length > 0}<Tiles {tiles} />{/if}
</div>

<style>
  div {
    position: absolute;
    inset: 0;
    display: flex;
    background: var(--stage);
  }
</style>
