<script lang="ts">
  import type { Field as FieldKind, OperationKind, SpecOutline } from '#service';
  import { counted, OPERATIONS } from '#vocabulary';
  import Button from '../ui/Button.svelte';
  import Field from '../ui/Field.svelte';

  const EXAMPLES: Partial<Record<FieldKind['kind'], string>> = {
    list: '1-3,7',
    mapping: '0,2,x,1',
  };

  interface Props {
    /** As the edits so far leave it. */
    spec: SpecOutline;
    frame: number;
    /** Resolves to whether it was accepted. */
    onadd: (operation: object) => Promise<boolean>;
  }

  const { spec, frame, onadd }: Props = $props();
  const kinds: Record<string, OperationKind> = OPERATIONS;
  const groups = new Set(Object.values(kinds).map(({ group }) => group));
  let op = $state('');
  let values = $state<Record<string, string | number | null | undefined>>({});
  let picker = $state<HTMLSelectElement>();
  const kind = $derived(kinds[op]);

  const fields = $derived(Object.entries(kind?.fields ?? {}));
  const sensorLabels = $derived(
    spec.sensors.map(({ name, shape }, index) => `${index}: ${name || 'unnamed'} (${shape})`),
  );

  const context = $derived.by(() => {
    if (kind?.group === 'Actions' || kind?.fields.branch) {
      return [`Now ${spec.actions}. Actions, branches and choices count from 0.`];
    }
    if (kind?.group !== 'Observations') return [];
    const sensor = spec.sensors[Number(values.sensor)];
    if (!sensor) return sensorLabels;
    const stack = sensor.stacks > 1 ? ` in each of ${sensor.stacks} stacked frames` : '';
    return [`${counted(sensor.channels, 'channel')}${stack}, counted from 0.`];
  });

  function choose(name: string): void {
    const presets: Record<string, string | number> = { step: frame, sensor: 0, encoding: 'png' };
    const chosen = Object.entries(kinds[name]?.fields ?? {});
    op = name;
    values = Object.fromEntries(chosen.map(([key, field]) => [key, presets[field.kind]]));
  }

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const given = Object.entries(values).filter(([, value]) => (value ?? '') !== '');
    if (!(await onadd({ op, ...Object.fromEntries(given) }))) return;
    choose('');
    picker?.focus();
  }
</script>

<form onsubmit={submit}>
  <select class="wide" aria-label="Add an edit" bind:this={picker} bind:value={() => op, choose}>
    <option value="">Add an edit…</option>
    {#each groups as group (group)}
      <optgroup label={group}>
        {#each Object.entries(kinds) as [name, each] (name)}
          {#if each.group === group}<option value={name}>{each.title}</option>{/if}
        {/each}
      </optgroup>
    {/each}
  </select>
  {#each fields as [name, field] (`${op} ${name}`)}
    {const isNumber = $derived(['whole', 'number', 'step'].includes(field.kind))}
    <div class={{ wide: !isNumber }}>
      <Field label={field.label}>
        {#snippet children(id)}
          {#if field.kind === 'sensor'}
            <select {id} class="grow" bind:value={values[name]}>
              {#each sensorLabels as label, index (index)}<option value={index}>
                  {label}
                </option>{/each}
            </select>
          {:else if field.kind === 'encoding'}
            <select {id} class="grow" bind:value={values[name]}>
              <option value="png">PNG</option>
              <option value="floats">Uncompressed</option>
            </select>
          {:else if isNumber}
            <input
              {id}
              class="grow"
              type="number"
              step={field.kind === 'number' ? 'any' : 1}
              min={field.kind === 'number' ? undefined : (field.min ?? 0)}
              max={field.max}
              placeholder={field.isOptional && 'optional'}
              required={!field.isOptional}
              bind:value={values[name]}
            />
          {:else}
            <input
              {id}
              class="grow"
              spellcheck="false"
              required={!field.isOptional}
              placeholder={EXAMPLES[field.kind] && `such as ${EXAMPLES[field.kind]}`}
              bind:value={values[name]}
            />
          {/if}
        {/snippet}
      </Field>
    </div>
  {/each}
  {#if kind}
    {#each context as line (line)}<p class="muted wide">{line}</p>{/each}
    <div class="wide"><Button kind="primary" type="submit">Add the edit</Button></div>
  {/if}
</form>

<style>
  form {
    display: grid;
    align-items: end;
    gap: 8px;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
  }
  .wide {
    grid-column: span 2;
  }
  p {
    overflow-wrap: anywhere;
  }
</style>
