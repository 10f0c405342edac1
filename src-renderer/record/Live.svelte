<script lang="ts">
  import type { RecordingState } from '#service';
  import Check from '@lucide/svelte/icons/check';
  import PictureInPicture from '@lucide/svelte/icons/picture-in-picture-2';
  import { onDestroy, untrack } from 'svelte';
  import { counted } from '#vocabulary';
  import { app } from '../app/app.svelte.ts';
  import { desktop, service } from '../app/connection.ts';
  import type { Subject } from '../scene/frames.ts';
  import Button from '../ui/Button.svelte';
  import FindingCard from '../ui/FindingCard.svelte';
  import { whole } from '../ui/format.ts';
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
  /** The behaviour with its binding, which names the actions. */
  let subject = $state.raw<Subject>();
  // Each new state brings a copy of the spec, so only its text tells a change.
  const specText = $derived(JSON.stringify(live.spec));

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

  $effect(() => {
    const spec = specText ? untrack(() => live.spec) : undefined;
    if (spec)
      app.attempt(service.findScene(spec, []).then(({ binding }) => (subject = { spec, binding })));
  });

  onDestroy(() => setCompact(false));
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
        {#if subject && live.scheme}
          <ControlsSummary
            {subject}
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

{#if isEditingControls && subject && live.scheme}
  <ControlsEditor {subject} saved={live.scheme} onclose={() => (isEditingControls = false)} />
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
