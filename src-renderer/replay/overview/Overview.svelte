<script lang="ts">
  import ChartColumn from '@lucide/svelte/icons/chart-column';
  import Hourglass from '@lucide/svelte/icons/hourglass';
  import { counted, withoutTeam } from '#vocabulary';
  import { app, messageOf } from '../../app/app.svelte.ts';
  import { service } from '../../app/connection.ts';
  import EmptyState from '../../ui/EmptyState.svelte';
  import { fileName } from '../../ui/format.ts';
  import Notice from '../../ui/Notice.svelte';
  import Screen from '../../ui/Screen.svelte';
  import Behavior from './Behavior.svelte';

  const { paths }: { paths: readonly string[] } = $props();
  const reading = $derived(service.readOverview(paths));
  let chosen = $state(0);
</script>

<Screen
  title="Overview"
  subtitle={paths.length === 1 ? fileName(paths[0]!) : counted(paths.length, 'demo')}
  onback={() => (app.route = { screen: 'library' })}
>
  {#await reading}
    <EmptyState icon={Hourglass} title="Reading every step…" />
  {:then { behaviors, failures }}
    {const overview = $derived(behaviors[chosen])}
    {#if failures[0]}
      <Notice tone="warning">
        {counted(failures.length, 'file')} could not be read. {failures[0]}
      </Notice>
    {/if}
    {#if behaviors.length > 1}
      <label class="row">
        Behaviour
        <select bind:value={chosen}>
          {#each behaviors as { spec, files }, index (index)}
            <option value={index}>
              {withoutTeam(spec.name)} ({counted(files, 'file')})
            </option>
          {/each}
        </select>
      </label>
    {/if}
    {#if overview}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (It scrolls.) -->
      <div class="stack body" role="group" aria-label="Figures" tabindex="0">
        {#await service.findScene(overview.spec, []) then { binding }}
          <Behavior {overview} {binding} />
        {/await}
      </div>
    {:else}
      <EmptyState icon={ChartColumn} title="There are no steps to show" />
    {/if}
  {:catch error}
    <Notice tone="error">{messageOf(error)}</Notice>
  {/await}
</Screen>

<style>
  .body {
    min-height: 0;
    overflow: auto;
  }
</style>
