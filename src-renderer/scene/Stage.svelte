<script lang="ts">
  import type { BehaviorSpec, Chunk, Scene } from '#service';
  import { untrack } from 'svelte';
  import { app } from '../app/app.svelte.ts';
  import { service } from '../app/connection.ts';
  import SceneView from './SceneView.svelte';

  /** Of a running game, so many frames are awaited before its scene is guessed a second time. */
  const FRAMES_FOR_GUESS = 120;

  interface Props {
    spec: BehaviorSpec;
    /** With its images decoded. */
    chunk: Chunk;
    row: number;
    /** Frames come from a running game, and the mouse belongs to it. */
    isLive?: boolean;
  }

  const { spec, chunk, row, isLive = false }: Props = $props();
  // A prop counts as changed whenever its source does, and a derived value only when it differs.
  const behavior = $derived(spec);
  let found = $state.raw<{ spec: BehaviorSpec; scene: Scene }>();
  let seen = { spec: untrack(() => spec), chunks: [] as Chunk[] };

  async function findScene({ spec, chunks }: typeof seen): Promise<void> {
    const scene = await service.findScene(spec, chunks);
    // Axes from a few seconds of play would not hold for the rest.
    if (spec === behavior) found = { spec, scene: { ...scene, axes: [] } };
  }

  $effect(() => {
    if (seen.spec !== behavior) seen = { spec: behavior, chunks: [] };
    const { length } = seen.chunks;
    if (length > FRAMES_FOR_GUESS) return;
    const observations = chunk.observations.map((column, sensor) =>
      behavior.sensors[sensor]?.layout ? new Float32Array() : column,
    );
    seen.chunks.push({ ...chunk, observations, start: length });
    if (length === 0 || (length === FRAMES_FOR_GUESS && found?.scene.origin !== 'shipped'))
      app.attempt(findScene(seen));
  });
</script>

{#if found?.spec === behavior}
  <SceneView spec={found.spec} scene={found.scene} frame={{ chunk, row }} {isLive} />
{/if}
