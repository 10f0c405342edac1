<script lang="ts">
  import type { BehaviorOverview, SceneBinding } from '#service';
  import type { Snippet } from 'svelte';
  import { counted, End } from '#vocabulary';
  import { actionName, choiceName } from '../../scene/names.ts';
  import { categoryColour } from '../../scene/colours.ts';
  import { ENDINGS, short, whole } from '../../ui/format.ts';
  import { binsOf, extentOf } from './bins.ts';
  import Coverage from './Coverage.svelte';
  import Histogram from './Histogram.svelte';

  const MAX_ACTIONS = 64;

  const { overview, binding }: { overview: BehaviorOverview; binding: SceneBinding } = $props();
  const { spec, episodes, actions, coverage, files } = $derived(overview);
  const subject = $derived({ spec, binding });
  // The return of an episode that was cut off says little, and the library leaves it out too.
  const finished = $derived(episodes.filter(({ end }) => end !== End.CutOff));
  const scored = $derived(finished.length > 0 ? finished : episodes);
  const returns = $derived(scored.map(({ totalReward }) => totalReward).filter(Number.isFinite));
  const lengths = $derived(episodes.map(({ steps }) => steps));
  const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);
  const figures = $derived([
    ['Files', files],
    ['Episodes', episodes.length],
    ['Steps', sum(lengths)],
    ...ENDINGS.map(
      (name, end) => [name, episodes.filter((episode) => episode.end === end).length] as const,
    ).slice(1),
  ] as const);

  function describe(values: readonly number[]): string {
    if (values.length === 0) return 'none is finite';
    return `mean ${short(sum(values) / values.length)}, from ${extentOf(values).map(short).join(' to ')}`;
  }
</script>

{#snippet card(title: string, detail: string, chart: Snippet)}
  <div class="panel card">
    <h2 class="truncated">{title}</h2>
    <p class="muted truncated" title={detail}>{detail}</p>
    <div class="chart">{@render chart()}</div>
  </div>
{/snippet}
{#snippet returnsChart()}
  <Histogram label="Histogram of returns" bins={binsOf(returns)} colour={categoryColour(2)} />
{/snippet}
{#snippet lengthsChart()}
  <Histogram label="Histogram of lengths" bins={binsOf(lengths)} colour={categoryColour(5)} />
{/snippet}
{#snippet coverageChart()}
  {#if coverage.points.length > 0}<Coverage points={coverage.points} />{/if}
{/snippet}

<dl class="panel">
  {#each figures as [name, count] (name)}
    <div>
      <dt class="muted">{name}</dt>
      <dd>{whole(count)}</dd>
    </div>
  {/each}
</dl>
<div class="cards large">
  {@render card(
    scored.length < episodes.length ? 'Returns of finished episodes' : 'Returns',
    describe(returns),
    returnsChart,
  )}
  {@render card('Lengths', describe(lengths), lengthsChart)}
  {@render card(
    'State coverage',
    coverage.points.length > 0
      ? `principal components, ${Math.round(100 * coverage.share)}% of the variance`
      : 'the observations never change',
    coverageChart,
  )}
</div>
<div class="cards">
  {#each actions.slice(0, MAX_ACTIONS) as { counts, outside }, index (index)}
    {const isBranch = $derived(index >= spec.actionCounts.continuous)}
    {#snippet actionChart()}
      <Histogram
        label="Histogram of {actionName(subject, index)}"
        bins={{
          counts,
          middles: counts.map((_, bin) => (isBranch ? bin : (2 * bin) / (counts.length - 1) - 1)),
        }}
        names={isBranch ? counts.map((_, choice) => choiceName(subject, index, choice)) : undefined}
        colour={categoryColour(index)}
      />
    {/snippet}
    {@render card(
      actionName(subject, index),
      outside > 0 ? `${counted(outside, 'step')} outside this range` : counted(sum(counts), 'step'),
      actionChart,
    )}
  {/each}
</div>

<style>
  dl {
    display: flex;
    padding: 12px 0;
  }
  dl div {
    flex: 1;
    padding: 0 16px;
  }
  dl div + div {
    border-left: 1px solid var(--line);
  }
  dd {
    font-size: 20px;
    font-weight: 620;
  }
  .cards {
    display: grid;
    gap: 12px;
    grid-template-columns: repeat(auto-fill, minmax(max(270px, 25%), 1fr));
  }
  .card {
    padding: 12px 14px 8px;
  }
  p,
  dt {
    font-size: 12.5px;
  }
  .chart {
    height: 150px;
    margin-top: 6px;
  }
  .large .chart {
    height: 200px;
  }
</style>
