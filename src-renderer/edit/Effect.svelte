<script lang="ts">
  import type { EditState, SpecOutline } from '#service';
  import { counted } from '#vocabulary';
  import { whole } from '../ui/format.ts';
  import Notice from '../ui/Notice.svelte';
  import KeptStrip from './KeptStrip.svelte';

  interface Props {
    edits: EditState;
    frame: number;
    mark?: number;
    onjump: (frame: number) => void;
  }

  const { edits, frame, mark, onjump }: Props = $props();
  const { before, after, repairedAway } = $derived(edits);

  const wordsFor = ({ behavior, sensors, actions }: SpecOutline): Record<string, string> => ({
    Behaviour: behavior,
    Observations: sensors.map(({ shape }) => shape).join(', '),
    Actions: actions,
  });

  const rows = $derived.by(() => {
    if (!after) return [];
    const [old, next] = [wordsFor(before.spec), wordsFor(after.spec)];
    const changes = Object.keys(old).map((name) => [name, old[name], next[name]]);
    return [
      ['Steps', whole(before.steps), whole(after.steps)],
      ['Episodes', whole(before.episodes), whole(after.kept.length)],
      ...changes.filter(([, from, to]) => from !== to),
    ];
  });
</script>

{#if after}
  <div class="stack">
    <table aria-label="Effect of the edits">
      <thead>
        <tr class="muted"><td></td><th scope="col">Recorded</th><th scope="col">Written</th></tr>
      </thead>
      <tbody>
        {#each rows as [name, from, to] (name)}
          <tr>
            <th scope="row">{name}</th>
            <td>{from}</td>
            <td class={{ changed: from !== to }}>{to}</td>
          </tr>
        {/each}
      </tbody>
    </table>
    <KeptStrip kept={after.kept} frames={edits.source.frames} {frame} {mark} {onjump} />
    {#if repairedAway > 0}
      <p class="muted">The repair itself drops {counted(repairedAway, 'step')}.</p>
    {/if}
    {#if after.steps === 0}<Notice tone="warning">
        No step is left, so no file would be written.
      </Notice>{/if}
  </div>
{:else}
  <Notice tone="error">{edits.problem}</Notice>
{/if}

<style>
  .stack {
    gap: 8px;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 1px 0;
    font-weight: inherit;
    overflow-wrap: anywhere;
    text-align: right;
    vertical-align: top;
  }
  thead {
    font-size: 12px;
  }
  [scope='row'] {
    text-align: left;
    white-space: nowrap;
  }
  .changed {
    color: var(--accent);
    font-weight: 620;
  }
</style>
