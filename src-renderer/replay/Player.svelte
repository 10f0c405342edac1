<script lang="ts">
  import type { BehaviorSpec, Comparison, Replay, Scene, SceneBinding } from '#service';
  import Hourglass from '@lucide/svelte/icons/hourglass';
  import Keyboard from '@lucide/svelte/icons/keyboard';
  import MoveHorizontal from '@lucide/svelte/icons/move-horizontal';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { untrack } from 'svelte';
  import { app } from '../app/app.svelte.ts';
  import { service } from '../app/connection.ts';
  import EditPanel from '../edit/EditPanel.svelte';
  import { numberOf } from '../scene/frames.ts';
  import Button from '../ui/Button.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import BindingForm from './binding/BindingForm.svelte';
  import { ChartedChannels, tellingChannels } from './charts/channels.svelte.ts';
  import Charts from './charts/Charts.svelte';
  import { lanesOf } from './charts/lanes.ts';
  import { Zoom } from './charts/zoom.svelte.ts';
  import Compare from './Compare.svelte';
  import EpisodeList from './EpisodeList.svelte';
  import Findings from './Findings.svelte';
  import { Footage } from './footage.svelte.ts';
  import type { OpenedReplay } from './opened-replay.svelte.ts';
  import { episodeAt, Playback } from './playback.svelte.ts';
  import ShortcutList from './ShortcutList.svelte';
  import { handleKey, timeShortcuts } from './shortcuts.ts';
  import { actionsAt } from './step.ts';
  import Tabs from './Tabs.svelte';
  import Transport from './Transport.svelte';
  import Values from './Values.svelte';
  import Viewer from './Viewer.svelte';

  interface Props {
    opened: OpenedReplay;
    replay: Replay;
    spec: BehaviorSpec;
    scene: Scene;
    firstFrame?: number;
  }

  const { opened, replay, spec, scene, firstFrame }: Props = $props();
  const path = $derived(opened.path);
  const playback = new Playback(
    () => replay,
    untrack(() => firstFrame),
  );
  const zoom = new Zoom(() => replay.frames);
  const footage = new Footage(
    playback,
    (frame, withImages) => opened.read((handle) => service.readPage(handle, frame, withImages)),
    untrack(() => spec.sensors.some(({ layout }) => layout)),
  );
  const charted = new ChartedChannels(untrack(() => tellingChannels(spec, scene.binding)));
  const onjump = (frame: number): void => playback.seek(frame);

  let viewer = $state<ReturnType<typeof Viewer>>();
  let tab = $state('Findings');
  let showsShortcuts = $state(false);
  /** The scene binding as it is being adjusted, until it is saved. */
  let draft = $state.raw<SceneBinding>();
  let comparison = $state.raw<Comparison>();

  const binding = $derived(draft ?? scene.binding);
  const staged = $derived({ ...scene, binding });
  const hasGroups = $derived(scene.sample.some(({ groupRewards }) => groupRewards.some(Boolean)));
  const hasModelSteps = $derived(replay.findings.some(({ code }) => code === 'model-steps'));
  // Not the cursor's: laying the list out anew would hold up the frame that a seek is waiting for.
  const shownEpisode = $derived(
    episodeAt(replay.episodes, footage.frame ? numberOf(footage.frame) : 0),
  );
  const lanes = $derived(
    lanesOf(spec, charted.list, {
      hasGroups,
      hasModelSteps,
      disagreements: comparison?.disagreements,
    }),
  );
  const actions = $derived(
    footage.frame ? actionsAt(spec, replay.repair, footage.frame, comparison?.modelActions) : [],
  );
  const shortcuts = $derived([
    ...timeShortcuts(playback, zoom, replay.findings),
    ...(viewer?.shortcuts ?? []),
    { keys: ['?'], does: 'This list', run: () => (showsShortcuts = true) },
  ]);

  $effect.pre(() => {
    const last = replay.frames - 1;
    untrack(() => {
      footage.forget();
      playback.seek(Math.min(last, playback.frame));
    });
  });
  $effect(() => app.attempt(footage.load()));
  $effect(() => (playback.isPlaying ? playback.run() : undefined));
</script>

<svelte:window onkeydown={(event) => handleKey(shortcuts, event)} />

{#snippet findings()}
  {#if replay.indexedShare < 1}
    <EmptyState icon={Hourglass} title="Still reading">
      The first part of the file can be played already. Findings come when all of it is read.
    </EmptyState>
  {:else}
    <Findings {path} findings={replay.findings} {onjump} />
  {/if}
{/snippet}

{#snippet values()}
  {#if footage.frame}<Values
      subject={{ spec, binding }}
      frame={footage.frame}
      {actions}
      {charted}
    />{/if}
{/snippet}

{#snippet sceneForm()}
  <BindingForm {spec} {scene} bind:draft onsaved={() => opened.reloadScene()} />
{/snippet}

{#snippet edit()}
  <EditPanel {path} {replay} frame={playback.frame} {onjump} />
{/snippet}

{#snippet compare()}
  <Compare {path} bind:comparison {onjump} />
{/snippet}

<div class="player">
  <EpisodeList episodes={replay.episodes} current={shownEpisode} {onjump} />
  {#if footage.frame}
    <Viewer
      bind:this={viewer}
      {replay}
      {spec}
      scene={staged}
      {playback}
      {footage}
      frame={footage.frame}
      {actions}
      onadjust={() => (tab = 'Scene')}
    />
  {:else}
    <div class="panel"></div>
  {/if}
  <div class="panel time">
    <Transport {playback}>
      <Button
        kind="quiet"
        icon={ZoomOut}
        label="Zoom out"
        disabled={zoom.isWhole}
        onclick={() => zoom.scale(2, playback.frame)}
      />
      <Button
        kind="quiet"
        icon={ZoomIn}
        label="Zoom in"
        onclick={() => zoom.scale(0.5, playback.frame)}
      />
      <Button
        kind="quiet"
        icon={MoveHorizontal}
        label="Zoom to the episode"
        shortcut="E"
        onclick={() => zoom.show(playback.episode.start, playback.episode.steps + 1)}
      />
      <Button
        kind="quiet"
        icon={Keyboard}
        label="Keyboard shortcuts"
        shortcut="?"
        onclick={() => (showsShortcuts = true)}
      />
    </Transport>
    <Charts {opened} {replay} {playback} {zoom} {lanes} />
  </div>
  <Tabs
    label="Details"
    tabs={{ Findings: findings, Values: values, Scene: sceneForm, Edit: edit, Model: compare }}
    bind:selected={tab}
  />
</div>
{#if showsShortcuts}<ShortcutList {shortcuts} onclose={() => (showsShortcuts = false)} />{/if}

<style>
  .player {
    display: grid;
    flex: 1;
    gap: 10px;
    grid-template: minmax(0, 1fr) auto / 216px minmax(0, 1fr) clamp(290px, 24vw, 380px);
    min-height: 0;
  }
  .player > :global(:last-child) {
    grid-area: 1 / 3 / 3;
  }
  .time {
    display: grid;
    gap: 8px;
    grid-column: span 2;
    grid-template-columns: minmax(0, 1fr);
    padding: 8px 8px 2px;
  }
</style>
