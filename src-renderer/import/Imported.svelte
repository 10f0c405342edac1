<script lang="ts">
  import type { ImportReport } from '#service';
  import { stepsInEpisodes } from '#vocabulary';
  import { app } from '../app/app.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Notice from '../ui/Notice.svelte';
  import { inOwnWords } from './import-form.svelte.ts';

  interface Props {
    report: ImportReport;
  }

  const { report }: Props = $props();
  const { out, columns, notes, specInWords } = $derived(report);
  const roles = $derived(Object.entries(columns));

  function replay(): void {
    app.route = { screen: 'replay', path: out };
  }
</script>

<div class="stack">
  <Notice tone="good">
    <strong>
      {stepsInEpisodes(report)}, now in your library.
    </strong>
    <p>{out}</p>
    {#snippet actions()}<Button onclick={replay}>Replay</Button>{/snippet}
  </Notice>
  <p>{specInWords}</p>
  {#each notes as note (note)}<p class="muted">{inOwnWords(note)}</p>{/each}
  <dl class="panel">
    {#each roles as [role, names] (role)}
      <dt class="muted">{role}</dt>
      <dd class="truncated"><code>{names.join(', ')}</code></dd>
    {/each}
  </dl>
</div>

<style>
  dl {
    display: grid;
    gap: 8px 20px;
    grid-template-columns: max-content minmax(0, 1fr);
    margin: 0;
    padding: 12px 14px;
  }
  dd {
    margin: 0;
  }
</style>
