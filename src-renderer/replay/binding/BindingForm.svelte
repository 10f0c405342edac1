<script lang="ts">
  import type { BehaviorSpec, Scene, SceneBinding } from '#service';
  import Plus from '@lucide/svelte/icons/plus';
  import { untrack } from 'svelte';
  import { app } from '../../app/app.svelte.ts';
  import { service } from '../../app/connection.ts';
  import { sliceWidth } from '../../scene/frames.ts';
  import { actionName, sensorName } from '../../scene/names.ts';
  import { categoryColour } from '../../scene/colours.ts';
  import Button from '../../ui/Button.svelte';
  import Notice from '../../ui/Notice.svelte';
  import BodyFields from './BodyFields.svelte';
  import FanFields from './FanFields.svelte';
  import NamesField from './NamesField.svelte';
  import NumberField from './NumberField.svelte';
  import Part from './Part.svelte';

  const ORIGINS = {
    guessed:
      'A demo holds no scene. This one is a guess from the names and values of its sensors: ray angles and lengths are not in the file at all.',
    shipped: 'Retake knows this behaviour by its name and shapes.',
    saved: 'You saved this scene. It serves every demo and recording of this behaviour.',
  };

  interface Props {
    spec: BehaviorSpec;
    scene: Scene;
    /** Set while the form differs from the scene's binding. */
    draft: SceneBinding | undefined;
    onsaved: () => Promise<void>;
  }

  let { spec, scene, draft = $bindable(), onsaved }: Props = $props();
  const blankSensor = () => ({ stacks: 1, names: [], colours: [] });

  /** A copy with an entry for every sensor and action, for the fields to bind to. */
  function filledIn(given: SceneBinding): SceneBinding {
    const binding = structuredClone(given);
    const { continuous, discrete } = spec.actionCounts;
    return {
      ...binding,
      sensors: spec.sensors.map((_, sensor) => binding.sensors[sensor] ?? blankSensor()),
      actions: Array.from(
        { length: continuous + discrete },
        (_, index) => binding.actions[index] ?? { name: '', choices: [] },
      ),
    };
  }

  let form = $state(untrack(() => filledIn(draft ?? scene.binding)));
  const subject = $derived({ spec, binding: form });
  const vector = $derived(spec.sensors.findIndex(({ layout }) => !layout));

  let base = untrack(() => JSON.stringify(filledIn(scene.binding)));
  $effect(() => {
    draft = JSON.stringify(form) === base ? undefined : ($state.snapshot(form) as SceneBinding);
  });

  function discard(): void {
    base = JSON.stringify(filledIn(scene.binding));
    form = filledIn(scene.binding);
  }

  async function save(binding: SceneBinding | undefined): Promise<void> {
    await service.saveSceneBinding(spec, binding);
    await onsaved();
    discard();
  }

  function addBody(): void {
    const name = `Body ${form.bodies.length + 1}`;
    form.bodies.push({
      name,
      sensor: vector,
      shape: 'sphere',
      origin: [0, 0, 0],
      scale: 1,
      position: [0, null, null],
      hasTrail: true,
    });
  }

  function addFan(): void {
    const rays = Math.max(1, Math.floor(sliceWidth(subject, vector) / 3));
    form.fans.push({
      sensor: vector,
      start: 0,
      rays,
      tags: ['tag 0'],
      colours: [],
      maxDegrees: 70,
      order: 'alternating',
      length: 20,
      heights: [0, 0],
    });
  }
</script>

<div class="form stack">
  {#if scene.problem}<Notice tone="warning">{scene.problem}</Notice>{/if}
  <p class="muted">{ORIGINS[scene.origin]}</p>
  <div class="row">
    <Button
      kind={draft ? 'primary' : 'plain'}
      disabled={!draft && scene.origin !== 'guessed'}
      onclick={() => app.attempt(save(draft ?? scene.binding))}
    >
      Save for this behaviour
    </Button>
    {#if draft}
      <Button kind="quiet" onclick={discard}>Discard</Button>
    {:else if scene.origin === 'saved'}
      <Button kind="quiet" onclick={() => app.attempt(save(undefined))}>Forget</Button>
    {/if}
  </div>
  <div>
    {#each form.bodies as body, index (index)}
      <Part title={body.name || 'Body'} onremove={() => form.bodies.splice(index, 1)}>
        <BodyFields {subject} usualColour={categoryColour(index)} bind:body={form.bodies[index]!} />
      </Part>
    {/each}
    {#each form.fans as fan, index (index)}
      <Part
        title="Rays of {sensorName(spec, fan.sensor)}"
        onremove={() => form.fans.splice(index, 1)}
      >
        <FanFields {subject} bind:fan={form.fans[index]!} />
      </Part>
    {/each}
    {#each form.sensors as sensor, index (index)}
      {const { layout, shape } = $derived(spec.sensors[index]!)}
      <Part title="{sensorName(spec, index)} [{shape.join(', ')}]">
        <div class="row">
          {#if shape.length !== 2}
            <NumberField
              label="Stacked frames"
              min={1}
              max={Math.max(...shape)}
              bind:value={sensor.stacks}
            />
          {/if}
          {#if layout}
            <label>
              <span class="muted">Show as</span>
              <select bind:value={() => sensor.view ?? 'camera', (view) => (sensor.view = view)}>
                <option value="camera">Camera</option>
                <option value="grid">Grid sensor</option>
                <option value="planes">Each channel</option>
              </select>
            </label>
          {/if}
        </div>
        <NamesField label="Channel names" bind:names={sensor.names} />
      </Part>
    {/each}
    <Part title="Action names">
      {#each form.actions as action, index (index)}
        {const usual = $derived(actionName({ spec, binding: { ...form, actions: [] } }, index))}
        <label><span class="muted">{usual}</span><input bind:value={action.name} /></label>
        {#if index >= spec.actionCounts.continuous}
          <NamesField label="Choices of {usual}" bind:names={action.choices} />
        {/if}
      {/each}
    </Part>
  </div>
  {#if vector >= 0}
    <div class="row">
      <Button icon={Plus} onclick={addBody}>Add body</Button>
      <Button icon={Plus} onclick={addFan}>Add rays</Button>
    </div>
  {/if}
</div>

<style>
  .form {
    font-size: 12.5px;
  }
</style>
