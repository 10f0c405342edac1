<script lang="ts">
  import type { ControlScheme } from '#service';
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { app } from '../app/app.svelte.ts';
  import { service } from '../app/connection.ts';
  import type { Subject } from '../scene/frames.ts';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';
  import { controlName, watchInput } from './input.ts';
  import { aimsAt, targetsOf, type ControlTarget } from './targets.ts';

  /** Far enough that a drifting stick or a resting pointer is not taken for a choice. */
  const DELIBERATE = 0.8;
  const SLIDERS = [
    { key: 'deadZone', label: 'Dead zone', hint: 'How far a stick moves before it counts.' },
    { key: 'smoothing', label: 'Smoothing', hint: 'Eases continuous actions in and out.' },
  ] as const;

  interface Props {
    subject: Subject;
    saved: ControlScheme;
    onclose: () => void;
  }

  const { subject, saved, onclose }: Props = $props();
  const scheme = $state(structuredClone(untrack(() => saved)));
  const targets = targetsOf(untrack(() => subject));
  let listening = $state.raw<ControlTarget>();

  function capture(area: HTMLElement): () => void {
    return watchInput(area, {
      claims: (control) => control !== 'key:Escape',
      onChange(levels = {}) {
        const [control] = Object.entries(levels).find(([, level]) => level > DELIBERATE) ?? [];
        if (!listening || !control || control === 'key:Escape') return;
        scheme.bindings.push({
          control,
          action: listening.action,
          value: listening.value,
          mode: 'hold',
        });
        listening = undefined;
      },
    });
  }

  function save(next?: ControlScheme): void {
    app.attempt(service.saveControls(next).then(onclose));
  }
</script>

<Dialog title="Controls for {subject.spec.name}" {onclose}>
  {#each targets as target (target)}
    <div class="target" role="group" aria-label={target.label}>
      <strong>{target.label}</strong>
      <div class="row bindings">
        {#each scheme.bindings.filter((binding) => aimsAt(target, binding)) as binding (binding)}
          {const name = $derived(controlName(binding.control))}
          <span class="row chip">
            {name}
            <select aria-label="How {name} acts" bind:value={binding.mode}>
              <option value="hold">hold</option><option value="press">press</option><option
                value="toggle"
              >
                toggle
              </option>
            </select>
            <Button
              kind="quiet"
              icon={X}
              label="Remove {name}"
              onclick={() => scheme.bindings.splice(scheme.bindings.indexOf(binding), 1)}
            />
          </span>
        {/each}
        <Button
          icon={Plus}
          label="Add a control"
          aria-pressed={listening === target}
          onclick={() => (listening = listening ? undefined : target)}
        />
      </div>
      {#if listening === target}
        <p class="capture" role="status" {@attach capture}>
          Press a key or a gamepad button, or push a stick. For the mouse, click here or slide from
          this middle to an edge.
        </p>
      {/if}
    </div>
  {/each}
  <div class="sliders">
    {#each SLIDERS as { key, label, hint } (key)}
      <Field {label} {hint}>
        {#snippet children(id)}
          <input
            {id}
            class="grow"
            type="range"
            min="0"
            max="0.9"
            step="0.05"
            bind:value={scheme[key]}
          />
          <span class="number">{Math.round(100 * scheme[key])}%</span>
        {/snippet}
      </Field>
    {/each}
  </div>
  {#snippet actions()}
    <Button kind="quiet" onclick={() => save()}>Restore defaults</Button>
    <Button kind="primary" onclick={() => save($state.snapshot(scheme))}>Save controls</Button>
  {/snippet}
</Dialog>

<style>
  .target {
    display: grid;
    align-items: baseline;
    gap: 8px;
    grid-template-columns: 100px 1fr;
  }
  strong {
    font-weight: 580;
  }
  .bindings {
    flex-wrap: wrap;
    gap: 6px;
  }
  .chip {
    gap: 2px;
    padding-left: 10px;
    border-radius: 7px;
    background: var(--sunken);
    font-size: 12.5px;
  }
  select {
    padding: 0 2px;
    border: 0;
    background: var(--sunken);
    color: var(--text-muted);
  }
  .capture {
    grid-column: 2;
    padding: 28px 40px;
    border: 1px dashed var(--accent);
    border-radius: var(--radius);
    color: var(--accent);
    text-align: center;
  }
  .sliders {
    display: grid;
    gap: 24px;
    grid-template-columns: 1fr 1fr;
    margin-top: 8px;
  }
</style>
