<script lang="ts">
  import ClipboardCheck from '@lucide/svelte/icons/clipboard-check';
  import Plug from '@lucide/svelte/icons/plug';
  import { app } from '../app/app.svelte.ts';
  import { service } from '../app/connection.ts';
  import Button from '../ui/Button.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import Notice from '../ui/Notice.svelte';
  import Screen from '../ui/Screen.svelte';
  import Workbench from '../ui/Workbench.svelte';
  import ConfigResult from './ConfigResult.svelte';
  import MatchCard from './MatchCard.svelte';
  import { preflight } from './preflight.svelte.ts';
  import PreflightFields from './PreflightFields.svelte';

  const { outcome, problem, activity } = $derived(preflight);

  function cancel(): void {
    app.attempt(service.cancelProbe());
  }

  // The recorder needs the same port.
  $effect(() => cancel);
</script>

<Screen title="Preflight" subtitle="Find what would stop or spoil a run, before you start it">
  <Workbench onsubmit={() => preflight.check()}>
    {#snippet fields()}<PreflightFields />{/snippet}
    {#snippet buttons()}<div class="row">
        <Button kind="primary" type="submit" disabled={!preflight.hasSubject || !!activity}>
          Check
        </Button>
        {#if activity === 'checking'}<progress class="grow" aria-label="Checking"></progress>{/if}
      </div>{/snippet}
    {#if activity === 'waiting'}
      <EmptyState icon={Plug} title="Press Play in Unity">
        Retake waits on port {preflight.port}. It lets the game run for a moment to learn its
        sensors and actions, and then stops it.
        {#snippet actions()}<Button onclick={cancel}>Cancel</Button>{/snippet}
      </EmptyState>
    {:else if outcome || problem}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
      <section class="stack results" aria-label="Results" tabindex="0">
        {#if problem}<Notice tone="error">{problem}</Notice>{/if}
        {#if outcome?.config}<ConfigResult {...outcome} config={outcome.config} />{/if}
        {#each outcome?.match?.matches ?? [] as match (match.paths[0])}<MatchCard {match} />{/each}
        {#each outcome?.match?.unreadable ?? [] as { path, error } (path)}
          <Notice tone="error">{path}: {error}</Notice>
        {/each}
      </section>
    {:else if !activity}
      <EmptyState icon={ClipboardCheck} title="Check a config and its demos">
        Retake reads configs for ML-Agents, rl_games, IsaacGymEnvs and Isaac Lab as the trainer
        does, and shows each problem with its line and its fix. Give a demo and a game to set their
        sensors and actions side by side.
      </EmptyState>
    {/if}
  </Workbench>
</Screen>

<style>
  .results {
    overflow: auto;
    grid-auto-rows: max-content;
  }
</style>
