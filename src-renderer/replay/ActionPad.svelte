<script lang="ts">
  import type { Subject } from '../scene/frames.ts';
  import { actionName, choiceName } from '../scene/names.ts';
  import { MODEL_COLOUR } from '../scene/colours.ts';
  import { short } from '../ui/format.ts';
  import { hasModelValues, type ActionValue } from './step.ts';

  const MAX_STICK_VALUES = 6;
  const MAX_BUTTONS = 12;

  interface Props {
    subject: Subject;
    actions: readonly ActionValue[];
    /** What to know about this step, if anything. */
    remark?: string;
  }

  const { subject, actions, remark }: Props = $props();
  const { continuous } = $derived(subject.spec.actionCounts);
  const indexes = $derived([...actions.keys()]);
  const sticks = $derived(
    continuous > MAX_STICK_VALUES
      ? []
      : indexes
          .filter((index) => index < continuous && index % 2 === 0)
          .map((index) => indexes.slice(index, Math.min(index + 2, continuous))),
  );
  const bars = $derived(sticks.length > 0 ? [] : indexes.slice(0, continuous));
  const branches = $derived(indexes.slice(continuous));

  const hasModel = $derived(hasModelValues(actions));

  const offset = (value = 0): number => Math.max(-1, Math.min(1, value));
  const text = (value: number): string =>
    Number.isNaN(value) ? '–' : short(Number(value.toFixed(3)));

  /** A value outside its branch gets a button too. */
  function buttonsOf({ choices, repaired, recorded, model }: ActionValue): number[] {
    const count = choices?.count ?? 0;
    const all = count > MAX_BUTTONS ? [] : Array.from({ length: count }, (_, choice) => choice);
    return [...new Set([...all, repaired, recorded, model])].filter(Number.isFinite);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (It scrolls.) -->
<div class="pad" style:--model={MODEL_COLOUR} role="group" aria-label="Action" tabindex="0">
  {#each sticks as pair (pair[0])}
    <div class="row">
      <div class={['stick', { flat: pair.length === 1 }]} aria-hidden="true">
        {#each ['recorded', 'repaired', 'model'] as const as version (version)}
          {const [x, y] = $derived(pair.map((index) => actions[index]![version]))}
          {#if !Number.isNaN(x)}
            <i class={version} style:translate="{offset(x) * 18}px {offset(y) * -18}px"></i>
          {/if}
        {/each}
      </div>
      <dl>
        {#each pair as index (index)}
          <dt class="muted truncated">{index % 2 ? '↕' : '↔'} {actionName(subject, index)}</dt>
          <dd class="number">{text(actions[index]!.repaired)}</dd>
        {/each}
      </dl>
    </div>
  {/each}
  {#if bars.length > 0}
    <div class="bars">
      {#each bars as index (index)}
        {const { repaired, recorded, model } = $derived(actions[index]!)}
        <span title="{actionName(subject, index)}: {text(repaired)}">
          <b style:scale="1 {offset(repaired || 0)}"></b>
          {#if !Number.isNaN(recorded)}<u style:translate="0 {offset(recorded) * -25}px"></u>{/if}
          {#if !Number.isNaN(model)}<u class="model" style:translate="0 {offset(model) * -25}px"
            ></u>{/if}
        </span>
      {/each}
    </div>
  {/if}
  {#each branches as index (index)}
    {const action = $derived(actions[index]!)}
    {const buttons = $derived(buttonsOf(action))}
    <div>
      <div class="muted truncated">{actionName(subject, index)}</div>
      <ul aria-label={actionName(subject, index)}>
        {#each buttons as choice (choice)}
          <li
            class={{
              repaired: choice === action.repaired,
              recorded: choice === action.recorded,
              model: choice === action.model,
              forbidden: action.choices?.forbidden[choice],
            }}
            aria-current={choice === action.repaired}
            title={action.choices?.forbidden[choice] ? 'Masked' : undefined}
          >
            {choiceName(subject, index, choice)}
          </li>
        {/each}
      </ul>
    </div>
  {/each}
  <div class="key muted">
    {#if remark}
      <strong>{remark}</strong>
    {:else}
      <span><i class="repaired"></i>Repaired</span>
      <span><i class="recorded"></i>As recorded</span>
      {#if hasModel}<span><i class="model"></i>Model</span>{/if}
    {/if}
  </div>
</div>

<style>
  .pad {
    display: flex;
    flex: none;
    align-items: center;
    gap: 18px;
    height: 74px;
    padding-left: 14px;
    overflow: auto hidden;
    border-top: 1px solid var(--line);
    outline-offset: -2px;
    font-size: 12px;
    white-space: nowrap;
    --recorded: #e08a2e;
  }
  .pad > * {
    flex: none;
  }
  .stick {
    display: grid;
    place-items: center;
    width: 54px;
    height: 54px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background:
      linear-gradient(var(--line), var(--line)) center / 1px 100% no-repeat,
      linear-gradient(var(--line), var(--line)) center / 100% 1px no-repeat var(--sunken);
  }
  .flat {
    height: 22px;
  }
  i {
    grid-area: 1 / 1;
    width: 10px;
    height: 10px;
    border-radius: 50%;
  }
  i.repaired {
    background: var(--accent);
  }
  i.recorded {
    border: 2px solid var(--recorded);
  }
  i.model {
    width: 8px;
    height: 8px;
    margin: 1px;
    border-radius: 0;
    background: var(--model);
    transform: rotate(45deg);
  }
  .stick .recorded {
    width: 16px;
    height: 16px;
  }
  dl {
    display: grid;
    gap: 0 6px;
    grid-template-columns: fit-content(130px) 44px;
  }
  .bars {
    display: flex;
    gap: 2px;
  }
  .bars span {
    position: relative;
    width: 9px;
    height: 52px;
    border-radius: 2px;
    background: var(--sunken);
  }
  b {
    position: absolute;
    inset: 0 0 50%;
    transform-origin: bottom;
    background: var(--accent);
  }
  u {
    position: absolute;
    inset: 25px 0;
    background: var(--recorded);
  }
  u.model {
    background: var(--model);
  }
  ul {
    display: flex;
    gap: 4px;
    margin-top: 3px;
  }
  li {
    min-width: 26px;
    padding: 3px 7px;
    border-radius: 6px;
    background: var(--sunken);
    text-align: center;
  }
  li.repaired {
    background: var(--accent);
    color: var(--on-accent);
  }
  li.recorded {
    outline: 2px solid var(--recorded);
  }
  li.model {
    box-shadow: 0 6px 0 -1px var(--model);
  }
  .forbidden {
    text-decoration: line-through;
  }
  .key {
    position: sticky;
    right: 0;
    display: grid;
    align-content: center;
    align-self: stretch;
    width: 116px;
    margin-left: auto;
    padding: 0 10px;
    background: var(--panel);
    line-height: 1.35;
    white-space: normal;
  }
  .key span {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  strong {
    color: var(--text);
    font-weight: 550;
  }
</style>
