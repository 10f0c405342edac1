<script lang="ts">
  import type { FileOutcome } from '#service';
  import { counted, hasOpenWarning } from '#vocabulary';
  import { app } from '../app/app.svelte.ts';
  import Badge from '../ui/Badge.svelte';
  import FindingCard from '../ui/FindingCard.svelte';
  import { fileName, whole } from '../ui/format.ts';

  const STATUSES = {
    written: { label: 'Written', tone: 'good' },
    'up-to-date': { label: 'Up to date', tone: 'good' },
    planned: { label: 'Planned', tone: 'accent' },
    'left-out': { label: 'Left out', tone: 'note' },
    failed: { label: 'Not written', tone: 'error' },
  } as const;

  interface Props {
    file: FileOutcome;
    isOpen: boolean;
  }

  const { file, isOpen }: Props = $props();
  const { path, lost, findings } = $derived(file);
  const { label, tone } = $derived(STATUSES[file.status]);
  const losses = $derived(
    [
      lost.steps > 0 && counted(lost.steps, 'step'),
      lost.bytes > 0 && counted(lost.bytes, 'byte'),
    ].filter(Boolean),
  );
</script>

<details open={isOpen}>
  <summary>
    <strong class="truncated" title={path}>{fileName(path)}</strong>
    <span class="number">
      <span class="visually-hidden">steps before</span>{whole(file.before?.steps)}
    </span>
    <span class="number"><span class="visually-hidden">after</span>{whole(file.after?.steps)}</span>
    <span class="number"><span class="visually-hidden">lost</span>{losses.join(', ') || '–'}</span>
    <span>
      <Badge tone={tone === 'good' && hasOpenWarning(file) ? 'warning' : tone}>{label}</Badge>
    </span>
  </summary>
  <div class="stack">
    {#each findings as finding (finding)}
      <FindingCard
        {finding}
        {path}
        onjump={(frame) => (app.route = { screen: 'replay', path, frame })}
      />
    {:else}
      <p class="muted">Nothing was wrong with it.</p>
    {/each}
  </div>
</details>

<style>
  details {
    border-bottom: 1px solid var(--line);
  }
  summary {
    display: grid;
    align-items: center;
    gap: 14px;
    grid-template-columns: var(--columns);
    padding: 10px 14px;
  }
  summary:hover {
    background: var(--hover);
  }
  strong {
    font-weight: 580;
  }
  .stack {
    gap: 16px;
    margin: 0 14px 14px;
    padding: 12px 14px;
    border-radius: var(--radius);
    background: var(--page);
  }
</style>
