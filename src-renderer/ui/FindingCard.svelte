<script lang="ts">
  import type { ChoiceId, TreatedFinding } from '#service';
  import Wrench from '@lucide/svelte/icons/wrench';
  import { app } from '../app/app.svelte.ts';
  import Badge from './Badge.svelte';
  import { SEVERITIES, whole } from './format.ts';

  const SHOWN_STEPS = 5;

  interface Props {
    finding: TreatedFinding;
    /** The file whose choices it offers, if any. */
    path?: string;
    onjump?: (frame: number) => void;
  }

  const { finding, path, onjump }: Props = $props();
  const unchosen = $derived.by(() => {
    if (finding.code === 'model-steps') return 'Export only my steps; repair all';
    return finding.severity === 'error' ? 'Choose what to do…' : 'Keep as it is';
  });

  function choose(file: string, choice: string): void {
    app.choices[file] = { ...app.choices[file], [finding.code]: (choice || undefined) as ChoiceId };
  }
</script>

<article>
  <div class="row">
    <h3 class="grow">{finding.title}</h3>
    <Badge tone={finding.applied ? 'good' : finding.severity}>
      {finding.applied ? 'Fixed' : SEVERITIES[finding.severity]}
    </Badge>
  </div>
  <p class="muted">{finding.message}</p>
  {#if finding.applied ?? finding.fix}
    <p class="fix">
      <Wrench size={14} /><span>
        {finding.applied ? '' : 'Repair and export will: '}{finding.applied ?? finding.fix}.
      </span>
    </p>
  {/if}
  {#if onjump && finding.steps.length > 0}
    <p class="steps">
      {#each finding.steps.slice(0, SHOWN_STEPS) as { start } (start)}
        <button onclick={() => onjump(start)}>Step {whole(start)}</button>
      {/each}
      {#if finding.steps.length > SHOWN_STEPS}<span class="muted">and more</span>{/if}
    </p>
  {/if}
  {#if path && finding.choices.length > 0}
    <select
      aria-label="What to do about: {finding.title}"
      value={app.choices[path]?.[finding.code] ?? ''}
      onchange={({ currentTarget }) => choose(path, currentTarget.value)}
    >
      <option value="">
        {unchosen}
      </option>
      {#each finding.choices as { id, label } (id)}<option value={id}>{label}</option>{/each}
    </select>
  {/if}
</article>

<style>
  article {
    display: grid;
    gap: 6px;
    grid-template-columns: minmax(0, 1fr);
    overflow-wrap: anywhere;
  }
  p {
    font-size: 12.5px;
  }
  .fix {
    display: flex;
    gap: 6px;
    color: var(--good);
  }
  .fix :global(svg) {
    flex: none;
    margin-top: 2px;
  }
  .steps {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px;
  }
  button {
    min-height: 24px;
    padding: 0 8px;
    border: 0;
    border-radius: 5px;
    background: var(--accent-soft);
    color: var(--accent);
  }
  select {
    max-width: 420px;
  }
</style>
