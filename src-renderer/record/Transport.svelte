<script lang="ts">
  import type { Pace, RecordingState } from '#service';
  import Check from '@lucide/svelte/icons/check';
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { app } from '../app/app.svelte.ts';
  import { service } from '../app/connection.ts';
  import Button from '../ui/Button.svelte';
  import { COMMAND_KEYS, isTyping } from './input.ts';

  /** Most games decide ten times a second. The protocol does not say, so the rates are absolute. */
  const PACES: readonly { label: string; pace: Pace }[] = [
    { label: 'Full speed', pace: { kind: 'live' } },
    { label: 'Slow: 5 decisions a second', pace: { kind: 'slow', decisionsPerSecond: 5 } },
    { label: 'Slow: 2.5 decisions a second', pace: { kind: 'slow', decisionsPerSecond: 2.5 } },
    { label: 'Turn by turn', pace: { kind: 'turns' } },
  ];

  interface Props {
    live: RecordingState;
    takesKeys: boolean;
  }

  const { live, takesKeys }: Props = $props();
  const last = $derived(live.takes.at(-1));
  const isHeld = $derived(live.phase === 'paused' || live.phase === 'limit-reached');
  const isInPlay = $derived(live.phase === 'playing' || live.phase === 'paused');

  const commands = {
    pause: () => app.attempt(service.setPaused(!isHeld)),
    retake: () => app.attempt(service.retake()),
    keep: () => last && app.attempt(service.setTakeKept(last.id, true)),
    discard: () => last && app.attempt(service.setTakeKept(last.id, false)),
  };

  const buttons = $derived([
    isHeld
      ? { name: 'Go on', key: 'P', icon: Play, run: commands.pause, isOn: true }
      : { name: 'Pause', key: 'P', icon: Pause, run: commands.pause, isOn: isInPlay },
    { name: 'Retake', key: 'R', icon: RotateCcw, run: commands.retake, isOn: isInPlay },
    { name: 'Keep last', key: 'K', icon: Check, run: commands.keep, isOn: last?.isKept === false },
    {
      name: 'Discard last',
      key: 'X',
      icon: Trash,
      run: commands.discard,
      isOn: last?.isKept === true,
    },
  ]);

  function onKey(event: KeyboardEvent): void {
    if (!takesKeys || event.repeat || event.ctrlKey || event.metaKey || isTyping(event)) return;
    if (event.code in COMMAND_KEYS)
      commands[COMMAND_KEYS[event.code as keyof typeof COMMAND_KEYS]]();
  }

  function setPace({ currentTarget }: { currentTarget: HTMLSelectElement }): void {
    app.attempt(service.setPace(PACES[currentTarget.selectedIndex]!.pace));
    // The arrow keys belong to the game again.
    currentTarget.blur();
  }
</script>

<svelte:window onkeydown={onKey} />

<div class="row">
  {#each buttons as { name, key, icon, run, isOn } (key)}
    {#if app.isCompact}
      <Button {icon} label={name} shortcut={key} disabled={!isOn} onclick={run} />
    {:else}
      <Button {icon} shortcut={key} disabled={!isOn} onclick={run}>{name}</Button>
    {/if}
  {/each}
  <select aria-label="Pace" value={JSON.stringify(live.pace)} onchange={setPace}>
    {#each PACES as { label, pace } (label)}<option value={JSON.stringify(pace)}>
        {label}
      </option>{/each}
  </select>
</div>

<style>
  div {
    flex-wrap: wrap;
  }
  select {
    width: 150px;
    margin-left: auto;
  }
</style>
