<script lang="ts">
  import ChartColumn from '@lucide/svelte/icons/chart-column';
  import CircleDot from '@lucide/svelte/icons/circle-dot';
  import FileX from '@lucide/svelte/icons/file-x';
  import GraduationCap from '@lucide/svelte/icons/graduation-cap';
  import Hourglass from '@lucide/svelte/icons/hourglass';
  import Wrench from '@lucide/svelte/icons/wrench';
  import { onDestroy, untrack } from 'svelte';
  import { counted } from '#vocabulary';
  import { app } from '../app/app.svelte.ts';
  import Button from '../ui/Button.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import { fileName, short } from '../ui/format.ts';
  import Screen from '../ui/Screen.svelte';
  import { OpenedReplay } from './opened-replay.svelte.ts';
  import Player from './Player.svelte';

  interface Props {
    path: string;
    frame?: number;
  }

  const { path, frame }: Props = $props();
  const opened = new OpenedReplay(untrack(() => path));
  const { replay, scene, failure } = $derived(opened);
  const summary = $derived(replay?.frames ? replay.summary : undefined);
  const reasons = $derived(
    (!failure && replay?.findings.filter(({ severity }) => severity === 'error')) || [],
  );
  const subtitle = $derived.by(() => {
    if (!replay || !summary) return path;
    const name = summary.spec.name.replace(/\?team=0$/, '');
    if (replay.indexedShare < 1)
      return `${name} · still reading, ${counted(summary.steps, 'step')} so far`;
    const mean =
      summary.meanReturn === undefined ? [] : [`mean return ${short(summary.meanReturn)}`];
    return [
      name,
      counted(summary.episodes, 'episode'),
      counted(summary.steps, 'step'),
      ...mean,
    ].join(' · ');
  });

  $effect(() => opened.index({ ...app.choices[opened.path] }));
  onDestroy(() => opened.close());
</script>

{#snippet actions()}
  <Button icon={ChartColumn} onclick={() => (app.route = { screen: 'overview', paths: [path] })}>
    Overview
  </Button>
  <Button icon={CircleDot} onclick={() => (app.route = { screen: 'record', continues: path })}>
    Go on recording
  </Button>
  <Button icon={Wrench} onclick={() => (app.route = { screen: 'repair', paths: [path] })}>
    Repair
  </Button>
  <Button
    kind="primary"
    icon={GraduationCap}
    onclick={() => (app.route = { screen: 'export', paths: [path] })}
  >
    Export for training
  </Button>
{/snippet}

<Screen
  title={fileName(path)}
  {subtitle}
  onback={() => (app.route = { screen: 'library' })}
  actions={summary && actions}
>
  {#if replay && summary && scene && !failure}
    <Player {opened} {replay} {scene} spec={summary.spec} firstFrame={frame} />
  {:else if replay || failure}
    <div class="failure" role="alert">
      <EmptyState icon={FileX} title={reasons[0]?.title ?? 'This file cannot be opened'}>
        {failure}
        {#each reasons as { message }, index (index)}<p>{message}</p>{/each}
      </EmptyState>
    </div>
  {:else}
    <EmptyState icon={Hourglass} title="Reading the file…" />
  {/if}
</Screen>

<style>
  .failure {
    flex: 1;
  }
</style>
