<script lang="ts">
  import type { BatchReport } from '#service';
  import { fileName } from '../ui/format.ts';
  import Notice from '../ui/Notice.svelte';

  interface Props {
    report: BatchReport;
  }

  const { report }: Props = $props();

  /** Errors that remain, and what edits did. A merge shows differing specs in its own way. */
  const remarks = $derived(
    report.files.flatMap(({ path, findings }) =>
      findings
        .filter(({ code, severity, applied, fixable }) =>
          severity === 'error'
            ? !applied && !fixable && code !== 'spec-mismatch'
            : ['edited', 'padded-values', 'no-steps'].includes(code),
        )
        .map(({ severity, message }) => ({ path, severity, message })),
    ),
  );
</script>

{#each remarks as { path, severity, message }, index (index)}
  <Notice tone={severity === 'note' ? 'accent' : severity}>
    <strong>{fileName(path)}</strong>
    <p>{message}</p>
  </Notice>
{/each}
