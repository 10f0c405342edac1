<script lang="ts">
  import type { CheckedConfig, PreflightRequest, Severity } from '#service';
  import { counted } from '#vocabulary';
  import Button from '../ui/Button.svelte';
  import { fileName } from '../ui/format.ts';
  import Notice from '../ui/Notice.svelte';
  import PathInput from '../ui/PathInput.svelte';
  import ConfigFindingCard from './ConfigFindingCard.svelte';
  import { preflight } from './preflight.svelte.ts';

  /** A file that is no config can have a finding on every line. */
  const MAX_SHOWN = 200;
  const HEADLINES = {
    error: 'The trainer would stop.',
    warning: 'It would run, but look at the warnings first.',
    good: 'Nothing stands in the way.',
  };

  interface Props {
    config: CheckedConfig;
    request: PreflightRequest;
    applied: readonly string[];
  }

  const { config, request, applied }: Props = $props();
  const { path, findings, lines } = $derived(config);
  const id = $props.id();

  const count = (wanted: Severity): number =>
    findings.filter(({ severity }) => severity === wanted).length;
  const tone = $derived(count('error') ? 'error' : count('warning') ? 'warning' : 'good');
  const tally = $derived(
    (['error', 'warning', 'note'] as const)
      .filter(count)
      .map((severity) => counted(count(severity), severity))
      .join(', '),
  );
  const fixable = $derived(findings.filter((finding) => finding.fixable).length);
  let out = $derived(path.replace(/(\.ya?ml)?$/i, '.fixed.yaml'));

  function save(event: SubmitEvent): void {
    event.preventDefault();
    void preflight.saveFixed(config, request, out);
  }
</script>

<Notice {tone}>
  <strong>{HEADLINES[tone]}</strong>
  <p title={path}>{fileName(path)}: {tally || 'no findings'}</p>
</Notice>
{#if applied.length > 0}
  <div class="panel applied">
    <h2>Saved as {path}</h2>
    <ul>
      {#each applied as label, index (index)}<li>{label}</li>{/each}
    </ul>
  </div>
{/if}
{#if fixable > 0}
  <form class="panel row" onsubmit={save}>
    <label for={id}>Save a fixed copy as</label>
    <PathInput {id} bind:value={out} />
    <Button kind="primary" type="submit" disabled={!!preflight.activity}>
      Fix {counted(fixable, 'finding')}
    </Button>
  </form>
{/if}
{#each findings.slice(0, MAX_SHOWN) as finding, index (index)}
  <ConfigFindingCard {finding} {lines} />
{/each}
{#if findings.length > MAX_SHOWN}
  <p class="muted">{counted(findings.length - MAX_SHOWN, 'more finding')} not shown.</p>
{/if}

<style>
  form,
  .applied {
    padding: 10px 14px;
    overflow-wrap: anywhere;
  }
  label {
    font-weight: 580;
  }
  ul {
    padding-left: 18px;
    list-style: disc;
  }
</style>
