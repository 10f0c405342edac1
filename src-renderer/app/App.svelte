<script lang="ts">
  import { untrack } from 'svelte';
  import Batch from '../batch/Batch.svelte';
  import Import from '../import/Import.svelte';
  import Library from '../library/Library.svelte';
  import Preflight from '../preflight/Preflight.svelte';
  import Record from '../record/Record.svelte';
  import { recording } from '../record/recording.svelte.ts';
  import Overview from '../replay/overview/Overview.svelte';
  import Replay from '../replay/Replay.svelte';
  import Notice from '../ui/Notice.svelte';
  import { app } from './app.svelte.ts';
  import DropTarget from './DropTarget.svelte';
  import Rail from './Rail.svelte';
  import { start } from './start.ts';

  app.attempt(start());

  // Away from Record nobody plays, and the trainer may want the port.
  let screen = app.route.screen;
  $effect(() => {
    const hasLeft = screen === 'record' && app.route.screen !== 'record';
    screen = app.route.screen;
    if (hasLeft && untrack(() => recording.state)) app.attempt(recording.finish());
  });

  $effect.pre(() => {
    document.documentElement.dataset.theme = app.isDark ? 'dark' : 'light';
  });
</script>

<div class="app">
  {#if !app.isCompact}<Rail />{/if}
  <main>
    {#if app.startup}
      {#key app.route}
        {#if app.route.screen === 'library'}
          <Library />
        {:else if app.route.screen === 'replay'}
          <Replay path={app.route.path} frame={app.route.frame} />
        {:else if app.route.screen === 'overview'}
          <Overview paths={app.route.paths} />
        {:else if app.route.screen === 'import'}
          <Import />
        {:else if app.route.screen === 'preflight'}
          <Preflight />
        {:else if app.route.screen === 'record'}
          <Record continues={app.route.continues} />
        {:else if app.route.screen === 'repair' || app.route.screen === 'export'}
          <Batch kind={app.route.screen} paths={app.route.paths} />
        {/if}
      {/key}
    {/if}
    {#if app.problem}
      <div class="toast">
        <Notice tone="error" ondismiss={() => (app.problem = undefined)}>{app.problem}</Notice>
      </div>
    {/if}
  </main>
</div>
<DropTarget />

<style>
  .app {
    display: flex;
    height: 100%;
  }
  main {
    position: relative;
    flex: 1;
    min-width: 0;
  }
  .toast {
    position: absolute;
    z-index: 10;
    right: 20px;
    bottom: 20px;
    max-width: min(520px, 100% - 40px);
    border-radius: var(--radius);
    box-shadow: var(--shadow);
  }
</style>
