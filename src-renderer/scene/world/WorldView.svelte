<script lang="ts">
  import type { WebGLRenderer } from 'three';
  import type { Frame } from '../frames.ts';
  import Legend from '../Legend.svelte';
  import type { Layer } from './layer.ts';
  import { World, type Moment } from './world.ts';

  interface Props {
    renderer: WebGLRenderer;
    layer: Layer;
    moment: Moment;
    /** Episodes to draw as faint lines. */
    paths: readonly (readonly Frame[])[];
    takesInput: boolean;
  }

  const { renderer, layer, moment, paths, takesInput }: Props = $props();
  let world = $state.raw<World>();
  let width = $state(0);
  let height = $state(0);

  export const resetCamera = (): void => world?.resetCamera();
  export const orbit = (left: number, up: number): void => world?.orbit(left, up);
  export const render = (): void => world?.render();

  function mount(host: HTMLElement): () => void {
    const made = new World(renderer, layer);
    host.append(renderer.domElement);
    if (takesInput) made.takeInput(host);
    world = made;
    return () => {
      made.dispose();
      if (renderer.domElement.parentNode === host) renderer.domElement.remove();
    };
  }

  $effect(() => world?.setPaths(paths));
  $effect(() => world?.show(moment));
  $effect(() => {
    if (width > 0 && height > 0) world?.resize(width, height);
  });
</script>

<div class="view">
  <div
    class={['host', { takesInput }]}
    role="img"
    aria-label="3D view: {layer.name}"
    bind:clientWidth={width}
    bind:clientHeight={height}
    {@attach mount}
  ></div>
  <div class="key muted">
    <Legend entries={layer.legend} />
    {#if layer.caption}<span data-picture>{layer.caption}</span>{/if}
  </div>
</div>

<style>
  .view {
    position: relative;
    flex: 3;
    min-width: 0;
  }
  .host,
  .host :global(canvas) {
    position: absolute;
    width: 100%;
    height: 100%;
  }
  .takesInput {
    cursor: grab;
  }
  .key {
    position: absolute;
    inset: auto 12px 8px;
    font-size: 12px;
    text-align: center;
    pointer-events: none;
  }
</style>
