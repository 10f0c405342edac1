<script lang="ts">
  import type { BatchReport, DatasetSummary } from '#service';
  import { VList } from 'virtua/svelte';
  import { counted, hasOpenError, hasOpenWarning } from '#vocabulary';
  import { desktop } from '../app/connection.ts';
  import Button from '../ui/Button.svelte';
  import { whole } from '../ui/format.ts';
  import Notice from '../ui/Notice.svelte';
  import CopyLine from './CopyLine.svelte';
  import DatasetCard from './DatasetCard.svelte';
  import OutcomeRow from './OutcomeRow.svelte';

  interface Props {
    report: BatchReport & {
      readonly commands?: readonly string[];
      readonly datasets?: readonly DatasetSummary[];
    };
    wasDryRun: boolean;
  }

  const { report, wasDryRun }: Props = $props();

  const troubled = $derived(report.files.filter(hasOpenError));
  const doubtful = $derived(
    report.files.filter((file) => !hasOpenError(file) && hasOpenWarning(file)),
  );
  const files = $derived([...new Set([...troubled, ...doubtful, ...report.files])]);
  const commands = $derived(wasDryRun ? [] : (report.commands ?? []));
  const written = $derived(report.files.filter(({ output }) => output).length);
</script>

<div class="outcome">
  <h2 class="visually-hidden">Result</h2>
  <Notice
    tone={troubled.length > 0 || report.wasCancelled ? 'warning' : wasDryRun ? 'accent' : 'good'}
  >
    <strong>
      {#if report.wasCancelled}Cancelled; run it again to do the rest.{/if}
      {whole(written)} of {counted(files.length, 'demo')}
      {wasDryRun ? 'would be written' : 'written'}.
    </strong>
    {#if troubled.length > 0}{whole(troubled.length)} with an error that needs you, listed first.{/if}
    {#if doubtful.length > 0}{whole(doubtful.length)} with a warning to look at.{/if}
    <p>{report.out}</p>
    {#snippet actions()}
      {#if desktop && written > 0 && !wasDryRun}
        <Button onclick={() => desktop?.reveal(report.out)}>Show folder</Button>
      {/if}
    {/snippet}
  </Notice>
  {#each commands as command (command)}
    <div class="panel command">
      <CopyLine lead="Train with" code={command} label="Copy the command" />
    </div>
  {/each}
  {#if report.datasets?.length}
    <div class="stack datasets">
      {#each report.datasets as dataset (dataset.name)}<DatasetCard {dataset} {wasDryRun} />{/each}
    </div>
  {/if}
  {#each report.notes as note (note)}<p class="muted">{note}</p>{/each}
  <div class="panel files">
    <div class="head muted" aria-hidden="true">
      <span>Demo</span><span class="number">Steps before</span><span class="number">After</span>
      <span class="number">Lost or cut</span><span>Result</span>
    </div>
    <VList data={files} getKey={({ path }) => path} style="flex: 1">
      {#snippet children(file)}
        <OutcomeRow {file} isOpen={files.length === 1 || hasOpenError(file)} />
      {/snippet}
    </VList>
  </div>
</div>

<style>
  .outcome {
    display: flex;
    flex-direction: column;
    gap: 10px;
    --columns: minmax(0, 1fr) 84px 64px 130px 96px;
  }
  .command {
    padding: 6px 6px 6px 14px;
  }
  .datasets {
    flex: none;
    max-height: 50%;
    overflow: auto;
  }
  .files {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    overflow: hidden;
  }
  .head {
    display: grid;
    gap: 14px;
    grid-template-columns: var(--columns);
    padding: 9px 14px;
    border-bottom: 1px solid var(--line);
    font-size: 12px;
    font-weight: 580;
  }
</style>
