<script lang="ts">
  import type { ConfigFinding } from '#service';
  import Wrench from '@lucide/svelte/icons/wrench';
  import Badge from '../ui/Badge.svelte';
  import { fileName, SEVERITIES } from '../ui/format.ts';

  interface Props {
    finding: ConfigFinding;
    /** Of the config that was given. */
    lines: readonly string[];
  }

  const { finding, lines }: Props = $props();
  const { title, severity, message, line, file, fix } = $derived(finding);
  const shown = $derived(
    file ? [] : [line - 1, line, line + 1].filter((number) => lines[number - 1]?.trim()),
  );
</script>

<article class="panel stack" aria-label={title}>
  <div class="row">
    <h2 class="grow">{title}</h2>
    <span class="muted" title={file}>{file ? `${fileName(file)}, line` : 'Line'} {line}</span>
    <Badge tone={severity}>{SEVERITIES[severity]}</Badge>
  </div>
  {#if shown.length > 0}
    <div class="excerpt">
      {#each shown as number (number)}
        <code class={['truncated', number === line && severity]}>
          <span class="muted number">{number}</span>{lines[number - 1]}
        </code>
      {/each}
    </div>
  {/if}
  <p>{message}</p>
  {#if fix}<p class="row fix"><Wrench size={14} />{fix}</p>{/if}
</article>

<style>
  article {
    gap: 8px;
    padding: 12px 14px;
    overflow-wrap: anywhere;
  }
  .excerpt {
    padding: 4px 0;
    border-radius: 6px;
    background: var(--sunken);
  }
  code {
    display: block;
    line-height: 20px;
    white-space: pre;
  }
  code span {
    display: inline-block;
    width: 48px;
    padding-right: 14px;
  }
  .error {
    background: var(--error-soft);
  }
  .warning {
    background: var(--warning-soft);
  }
  .note {
    background: var(--accent-soft);
  }
  .fix {
    gap: 6px;
    color: var(--good);
  }
  .fix :global(svg) {
    flex: none;
  }
</style>
