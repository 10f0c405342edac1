<script lang="ts">
  import type { BehaviorSpec, Replay } from '#service';
  import { untrack } from 'svelte';
  import { app } from '../app/app.svelte.ts';
  import { service } from '../app/connection.ts';
  import EditPanel from '../edit/EditPanel.svelte';
  import type { Frame } from '../scene/frames.ts';
  import Stage from '../scene/Stage.svelte';
  import EpisodeList from './EpisodeList.svelte';
  import Findings from './Findings.svelte';
  import { Pages } from './pages.svelte.ts';
  import { Playback } from './playback.svelte.ts';
  import Tabs from './Tabs.svelte';
  import Transport from './Transport.svelte';

  interface Props {
    path: string;
    replay: Replay;
    spec: BehaviorSpec;
    firstFrame?: number;
  }

  const { path, replay, spec, firstFrame }: Props = $props();
  const playback = new Playback(
    () => replay,
    untrack(() => firstFrame),
  );
  const pages = new Pages((frame) => service.readPage(path, frame));
  const onjump = (frame: number): void => playback.seek(frame);
  let shown = $state.raw<Frame>();
  let tab = $state('Findings');

  $effect(() => app.attempt(pages.load([playback.frame])));
  $effect(() => {
    shown = pages.at(playback.frame) ?? untrack(() => shown);
  });
  $effect(() => (playback.isPlaying ? playback.run() : undefined));
</script>

{#snippet findings()}
  <Findings {path} findings={replay.findings} {onjump} />
{/snippet}

{#snippet edit()}
  <EditPanel {path} {replay} frame={playback.frame} {onjump} />
{/snippet}

<div class="player">
  <EpisodeList episodes={replay.episodes} current={playback.episodeIndex} {onjump} />
  <div class="panel stage">
    {#if shown}<Stage {spec} chunk={shown.chunk} row={shown.row} />{/if}
  </div>
  <Tabs label="Details" tabs={{ Findings: findings, Edit: edit }} bind:selected={tab} />
  <div class="panel time">
    <Transport {playback} />
    <input
      type="range"
      aria-label="Timeline"
      aria-valuenow={playback.frame}
      max={playback.lastFrame}
      value={playback.frame}
      oninput={({ currentTarget }) => onjump(currentTarget.valueAsNumber)}
    />
  </div>
</div>

<style>
  .player {
    display: grid;
    flex: 1;
    gap: 10px;
    grid-template: minmax(0, 1fr) auto / 216px minmax(0, 1fr) clamp(280px, 24vw, 380px);
    min-height: 0;
  }
  .player > :global(:nth-child(3)) {
    grid-row: span 2;
  }
  .stage {
    position: relative;
    overflow: hidden;
  }
  .time {
    display: grid;
    grid-column: span 2;
    padding: 8px;
  }
</style>
