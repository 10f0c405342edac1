<script lang="ts">
  import type { DemoMatch, MatchCell, MatchVerdict } from '#service';
  import { app } from '../app/app.svelte.ts';
  import Badge, { type Tone } from '../ui/Badge.svelte';
  import Button from '../ui/Button.svelte';
  import { nameFor } from '../ui/format.ts';
  import { preflight } from './preflight.svelte.ts';

  const VERDICTS: Record<MatchVerdict, readonly [Tone, string]> = {
    fits: ['good', 'Fits'],
    misordered: ['warning', 'Sensors in another order'],
    remappable: ['accent', 'Can be remapped'],
    'needs-padding': ['warning', 'Needs padding'],
    unfit: ['error', 'Cannot be remapped'],
  };

  interface Props {
    match: DemoMatch;
  }

  const { match }: Props = $props();
  const { paths, verdict, behaviors, rows, remap, assumptions, obstacles } = $derived(match);
  const [tone, label] = $derived(VERDICTS[verdict]);
  const needsOnlyExport = $derived(
    match.operations.length === 0 && verdict !== 'unfit' && (match.isEdited || remap.length > 0),
  );

  async function goToExport(): Promise<void> {
    if (match.target) await app.updateSettings({ target: match.target });
    app.route = { screen: 'export', paths };
  }
</script>

{#snippet cell(side: MatchCell | undefined)}
  <td>
    {#if side}<code>{side.size}</code> <span class="muted">{side.name}</span>{:else}<span
        class="muted"
      >
        None
      </span>{/if}
  </td>
{/snippet}

<article class="panel stack" aria-label="{nameFor(paths)} beside the game">
  <div class="row">
    <h2 class="grow truncated" title={paths.join('\n')}>{nameFor(paths)}</h2>
    <Badge {tone}>{label}{match.isEdited ? ' after its edits' : ''}</Badge>
  </div>
  <table>
    <thead>
      <tr>
        <td></td>
        <th scope="col">Demo <span class="muted">{behaviors.demo}</span></th>
        <th scope="col">Game <span class="muted">{behaviors.game}</span></th>
        <th scope="col"><span class="visually-hidden">Result</span></th>
      </tr>
    </thead>
    <tbody>
      {#each rows as row (row.label)}
        <tr class={{ differs: !row.isSame }}>
          <th scope="row">{row.label}</th>
          {@render cell(row.demo)}
          {@render cell(row.game)}
          <td class="result">{row.isSame ? '' : 'Differs'}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if obstacles.length > 0}<p>{obstacles.join(' ')}</p>{/if}
  {#if remap.length > 0}
    <ul>
      {#each remap as step, index (index)}<li>{step}</li>{/each}
    </ul>
  {/if}
  {#if assumptions.length > 0 || verdict === 'needs-padding'}
    <p class="muted">
      {#if verdict === 'needs-padding'}Padding adds values that were never recorded.{/if}
      {assumptions.join(' ')}
    </p>
  {/if}
  {#if match.operations.length > 0}
    <div class="row">
      <Button disabled={!!preflight.activity} onclick={() => preflight.adoptRemap(match)}>
        Add this remap to the edits
      </Button>
      <span class="muted">An export applies it. The recording stays as it is.</span>
    </div>
  {:else if needsOnlyExport}
    <div class="row">
      <Button kind="primary" onclick={() => app.attempt(goToExport())}>Export</Button>
      <span class="muted">The file itself is unchanged, so train on an export.</span>
    </div>
  {/if}
</article>

<style>
  article {
    gap: 10px;
    padding: 12px 14px;
    overflow-wrap: anywhere;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th,
  td {
    padding: 5px 8px;
    border-bottom: 1px solid var(--line);
    font-weight: 400;
    text-align: left;
  }
  thead th {
    font-weight: 580;
  }
  thead td {
    width: 150px;
  }
  thead th:last-child {
    position: relative;
    width: 70px;
  }
  code + .muted,
  th .muted {
    margin-left: 6px;
  }
  .differs {
    background: var(--error-soft);
  }
  .result {
    color: var(--error);
    font-weight: 580;
  }
  ul {
    padding-left: 18px;
    list-style: disc;
  }
</style>
