<script lang="ts">
  import type { LibraryRow } from '#service';
  import ChartColumn from '@lucide/svelte/icons/chart-column';
  import CircleDot from '@lucide/svelte/icons/circle-dot';
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import GraduationCap from '@lucide/svelte/icons/graduation-cap';
  import SearchX from '@lucide/svelte/icons/search-x';
  import Table from '@lucide/svelte/icons/table';
  import Wrench from '@lucide/svelte/icons/wrench';
  import { SvelteSet } from 'svelte/reactivity';
  import { counted } from '#vocabulary';
  import { app } from '../app/app.svelte.ts';
  import { service } from '../app/connection.ts';
  import { chooseAndOpen } from '../app/opening.ts';
  import MergeOrSplit from '../edit/MergeOrSplit.svelte';
  import Saved from '../record/Saved.svelte';
  import Unfinished from '../record/Unfinished.svelte';
  import Button from '../ui/Button.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import { whole } from '../ui/format.ts';
  import Screen from '../ui/Screen.svelte';
  import DemoTable from './DemoTable.svelte';
  import { HEALTH } from './health.ts';
  import { library } from './library.svelte.ts';

  const selection = new SvelteSet<string>();
  const shown = $derived(library.rows.filter(matchesFilter));
  const selected = $derived(shown.filter(({ path }) => selection.has(path)));
  const paths = $derived((selected.length > 0 ? selected : shown).map(({ path }) => path));
  const scope = $derived(selected.length > 0 ? `${whole(selected.length)} selected` : 'all');

  const tally = $derived(
    Object.entries(HEALTH).flatMap(([health, { label }]) => {
      const { length } = library.rows.filter((row) => row.health === health);
      return length > 0 ? `${whole(length)} ${label.toLowerCase()}` : [];
    }),
  );

  function matchesFilter({ path, behavior, problems, health }: LibraryRow): boolean {
    const text = [path, behavior, HEALTH[health].label, ...problems].join('\n');
    return text.toLowerCase().includes(library.filter.trim().toLowerCase());
  }

  const refresh = (): void => app.attempt(library.refresh());
</script>

<svelte:window onfocus={refresh} />

{#snippet openers()}
  <Button icon={FilePlus} onclick={() => app.attempt(chooseAndOpen('demos'))}>Open demos</Button>
  <Button icon={FolderOpen} onclick={() => app.attempt(chooseAndOpen('folder'))}>
    Open folder
  </Button>
  <Button icon={Table} onclick={() => (app.route = { screen: 'import' })}>Import data</Button>
  <Button icon={CircleDot} onclick={() => (app.route = { screen: 'record' })}>New recording</Button>
{/snippet}

<Screen
  title="Library"
  subtitle={[counted(library.rows.length, 'demo'), ...tally].join(' · ')}
  actions={library.rows.length > 0 ? openers : undefined}
>
  <Saved />
  <Unfinished />
  {#if library.rows.length === 0}
    <EmptyState icon={FolderOpen} title="No demos yet" actions={openers}>
      Drop .demo files or a whole Unity project here. Retake checks each one and never changes it.
    </EmptyState>
  {:else}
    <div class="row">
      <input
        type="search"
        aria-label="Filter"
        placeholder="Filter by name, behaviour or finding"
        bind:value={library.filter}
      />
      <span class="grow"></span>
      {#if selected.length > 0}
        <Button kind="quiet" onclick={() => app.attempt(service.removeFromLibrary(paths))}>
          Remove from list
        </Button>
        <MergeOrSplit {paths} />
      {/if}
      <Button
        icon={ChartColumn}
        disabled={paths.length === 0}
        onclick={() => (app.route = { screen: 'overview', paths })}
      >
        Overview
      </Button>
      <Button
        icon={Wrench}
        disabled={paths.length === 0}
        onclick={() => (app.route = { screen: 'repair', paths })}
      >
        Repair {scope}
      </Button>
      <Button
        kind="primary"
        icon={GraduationCap}
        disabled={paths.length === 0}
        onclick={() => (app.route = { screen: 'export', paths })}
      >
        Export {scope} for training
      </Button>
    </div>
    {#if shown.length > 0}
      <DemoTable rows={shown} {selection} />
    {:else}
      <EmptyState icon={SearchX} title="Nothing matches that filter" />
    {/if}
  {/if}
</Screen>

<style>
  input {
    width: 300px;
  }
</style>
