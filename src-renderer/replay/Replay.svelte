<script lang="ts">
  import type { Replay } from '#service';
  import CircleDot from '@lucide/svelte/icons/circle-dot';
  import FileX from '@lucide/svelte/icons/file-x';
  import GraduationCap from '@lucide/svelte/icons/graduation-cap';
  import Hourglass from '@lucide/svelte/icons/hourglass';
  import Wrench from '@lucide/svelte/icons/wrench';
  import { onMount } from 'svelte';
  import { app, messageOf } from '../app/app.svelte.ts';
  import { service } from '../app/connection.ts';
  import Button from '../ui/Button.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import { counted, fileName, short } from '../ui/format.ts';
  import Screen from '../ui/Screen.svelte';
  import Player from './Player.svelte';

  interface Props {
    path: string;
    frame?: number;
  }

  const { path, frame }: Props = $props();
  let replay = $state.raw<Replay>();
  let failure = $state<string>();
  const summary = $derived(replay?.frames ? replay.summary : undefined);
  const subtitle = $derived(
    summary &&
      [
        summary.spec.name.replace(/\?team=0$/, ''),
        counted(summary.episodes, 'episode'),
        counted(summary.steps, 'step'),
        summary.meanReturn !== undefined && `mean return ${short(summary.meanReturn)}`,
      ]
        .filter(Boolean)
        .join(' · '),
  );

  onMount(() => {
    service.openReplay(path).then(
      (opened) => (replay = opened),
      (error: unknown) => (failure = messageOf(error)),
    );
  });
</script>

{#snippet actions()}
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
  subtitle={subtitle ?? path}
  onback={() => (app.route = { screen: 'library' })}
  actions={summary && actions}
>
  {#if replay && summary}
    <Player {path} {replay} spec={summary.spec} firstFrame={frame} />
  {:else if replay || failure}
    <div class="failure" role="alert">
      <EmptyState icon={FileX} title={replay?.findings[0]?.title ?? 'This file cannot be opened'}>
        {failure}
        {#each replay?.findings ?? [] as { message }, index (index)}<p>{message}</p>{/each}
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
