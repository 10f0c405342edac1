<script lang="ts">
  import type { RecordingState } from '#service';
  import Plug from '@lucide/svelte/icons/plug';
  import { app } from '../app/app.svelte.ts';
  import { service } from '../app/connection.ts';
  import Stage from '../scene/Stage.svelte';
  import Badge from '../ui/Badge.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import { short } from '../ui/format.ts';
  import Notice from '../ui/Notice.svelte';
  import { watchInput } from './input.ts';
  import { recording } from './recording.svelte.ts';

  const PHASES = {
    waiting: 'Waiting',
    countdown: 'Get ready',
    playing: 'Recording',
    paused: 'Paused',
    'limit-reached': 'Stop rule reached',
  };

  interface Props {
    live: RecordingState;
    takesInput: boolean;
  }

  const { live, takesInput }: Props = $props();
  let hasFocus = $state(document.hasFocus());
  const isModelDriving = $derived(recording.frame?.chunk.byModel[0] === 1);
  const seat = $derived(live.seats.find(({ number }) => number === live.seatNumber));

  function listen(area: HTMLElement): () => void {
    return watchInput(area, {
      onChange: (levels) => app.attempt(service.sendInput(levels)),
      claims: (control) =>
        live.scheme?.bindings.some((binding) => binding.control === control) ?? false,
    });
  }
</script>

<svelte:window onfocus={() => (hasFocus = true)} onblur={() => (hasFocus = false)} />

<div class="area panel" {@attach takesInput && listen}>
  {#if recording.frame}
    <Stage spec={recording.frame.spec} chunk={recording.frame.chunk} row={0} isLive />
  {:else if live.hasGameExited}
    <EmptyState
      icon={Plug}
      title={live.problem ? 'The game had to be stopped' : 'The game has closed'}
    >
      Every take so far is safe. Finish to save them.
    </EmptyState>
  {:else if live.phase !== 'waiting'}
    <EmptyState icon={Plug} title="Connected; waiting for an agent">
      No agent has asked for a decision yet. Its Behavior Type must be Default, and it needs a
      Decision Requester.
    </EmptyState>
  {:else if live.setup.source.kind === 'editor'}
    <EmptyState icon={Plug} title="Press Play in Unity">
      Retake is listening on port {live.port}. Set the agent's Behavior Type to Default first. If
      Unity is already playing, stop and start it: it connects only once, to whichever program holds
      the port.
    </EmptyState>
  {:else}
    <EmptyState icon={Plug} title="Starting the game…" />
  {/if}

  {#if live.phase === 'countdown'}<div class="countdown">{live.countdownSeconds || 'Go'}</div>{/if}
  <div class="status row panel">
    <i class={{ on: live.phase === 'playing' }}></i>
    <strong role="status">{PHASES[live.phase]}</strong>
    {#if live.setup.model?.playsForMe && recording.frame}
      <Badge tone={isModelDriving ? 'accent' : 'good'}>
        {isModelDriving ? 'Model drives' : 'You drive'}
      </Badge>
    {/if}
    {#if seat}<span class="muted number">Return {short(seat.episodeReturn)}</span>{/if}
  </div>
  <div class="hints stack">
    {#if live.problem}
      <Notice tone="error">{live.problem}</Notice>
    {:else if live.isStalled && recording.frame}
      <Notice tone="warning">
        The game stands still. Unity stops behind other windows unless Run In Background is on,
        under Project Settings > Player.
      </Notice>
    {:else if !hasFocus && live.phase !== 'waiting'}
      <Notice tone="warning">Your keys go to another window. Click here to play.</Notice>
    {/if}
  </div>
</div>

<style>
  .area {
    position: relative;
    overflow: hidden;
    background: var(--stage);
  }
  .status {
    position: absolute;
    top: 10px;
    left: 10px;
    padding: 4px 12px;
    border-radius: 99px;
  }
  i {
    width: 9px;
    height: 9px;
    border-radius: 50%;
    background: var(--line-strong);
  }
  .on {
    background: var(--recording);
  }
  .hints {
    position: absolute;
    inset: auto 10px 10px;
  }
  .countdown {
    position: absolute;
    inset: 0;
    display: grid;
    place-content: center;
    background: color-mix(in srgb, var(--stage) 55%, transparent);
    font-size: 96px;
    font-weight: 700;
  }
</style>
