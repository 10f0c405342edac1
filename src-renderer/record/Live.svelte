<script lang="ts">
  import type { RecordingState } from '#service';
  import Check from '@lucide/svelte/icons/check';
  import PictureInPicture from '@lucide/svelte/icons/picture-in-picture-2';
  import { onDestroy } from 'svelte';
  import { app } from '../app/app.svelte.ts';
  import { desktop, service } from '../app/connection.ts';
  import Button from '../ui/Button.svelte';
  import FindingCard from '../ui/FindingCard.svelte';
  import { counted, whole } from '../ui/format.ts';
  import Screen from '../ui/Screen.svelte';
  import Agents from './Agents.svelte';
  import ControlsEditor from './ControlsEditor.svelte';
  import ControlsSummary from './ControlsSummary.svelte';
  import PlayArea from './PlayArea.svelte';
  import { recording } from './recording.svelte.ts';
  import Takes from './Takes.svelte';
  import Transport from './Transport.svelte';

  interface Props {
    live: RecordingState;
  }

  const { live }: Props = $props();
  let isEditingControls = $state(false);

  const progress = $derived(
    [
      counted(live.episodes, 'episode'),
      counted(live.steps, 'step'),
      ...(live.limit ? [`${whole(live.progress)} of ${whole(live.limit)} to the stop`] : []),
    ].join(' · '),
  );

  function setCompact(isCompact: boolean): void {
    app.isCompact = isCompact;
    desktop?.setCompact(isCompact);
  }

  function editControls(): void {
    app.attempt(service.setPaused(true));
    isEditingControls = true;
  }

  // Away from this screen nobody is playing, and idle steps would be saved as if they were.
  onDestroy(() => {
    setCompact(false);
    app.attempt(service.setPaused(true));
  });
</script>

<Screen title={live.setup.name} subtitle={progress}>
  {#snippet actions()}
    {#if desktop}
      <Button
        icon={PictureInPicture}
        label="Compact window, above Unity's"
        aria-pressed={app.isCompact}
        onclick={() => setCompact(!app.isCompact)}
      />
    {/if}
    <Button kind="primary" icon={Check} onclick={() => app.attempt(recording.finish())}>
      {app.isCompact ? 'Save' : 'Finish and save'}
    </Button>
  {/snippet}
  <div class="columns">
    <div class="play">
      <PlayArea {live} takesInput={!isEditingControls} />
      <Transport {live} takesKeys={!isEditingControls} />
    </div>
    {#if !app.isCompact}
      <aside class="panel" aria-label="Recording details">
        {#each live.findings as finding, index (index)}<FindingCard {finding} />{/each}
        {#if live.spec && live.scheme}
          <ControlsSummary
            spec={live.spec}
            scheme={live.scheme}
            action={recording.frame?.chunk.actions}
            onedit={editControls}
          />
        {/if}
        <Agents {live} />
        <Takes takes={live.takes} />
      </aside>
    {/if}
  </div>
</Screen>

{#if isEditingControls && live.spec && live.scheme}
  <ControlsEditor
    spec={live.spec}
    saved={live.scheme}
    onclose={() => (isEditingControls = false)}
  />
{/if}

<style>
  .columns {
    display: flex;
    flex: 1;
    gap: 14px;
    min-height: 0;
  }
  .play {
    display: grid;
    flex: 1;
    gap: 10px;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  }
  aside {
    width: 330px;
    overflow: auto;
  }
  aside > :global(*) {
    padding: 12px 14px;
  }
  aside > :global(:not(:last-child)) {
    border-bottom: 1px solid var(--line);
  }
</style>
