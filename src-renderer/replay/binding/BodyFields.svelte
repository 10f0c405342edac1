<script lang="ts">
  import type { Body } from '#service';
  import { app } from '../../app/app.svelte.ts';
  import { service } from '../../app/connection.ts';
  import { sliceWidth, type Subject } from '../../scene/frames.ts';
  import { channelName } from '../../scene/names.ts';
  import { parseModel } from '../../scene/world/models.ts';
  import ChannelsField from './ChannelsField.svelte';
  import NumberField from './NumberField.svelte';
  import SensorSelect from './SensorSelect.svelte';

  const MAX_MODEL_MB = 24;
  const MAX_OFFERED_CHANNELS = 1024;
  const NO_AXES: Body['position'] = [null, null, null];
  const NO_ROTATION: NonNullable<Body['rotation']> = [null, null, null, null];
  const SHAPES = { sphere: 'Sphere', box: 'Box', arrow: 'Arrow', model: 'glTF model' };

  interface Props {
    subject: Subject;
    body: Body;
    /** What it has on the stage while the binding names none. */
    usualColour: string;
  }

  let { subject, body = $bindable(), usualColour }: Props = $props();
  const names = $derived(
    Array.from(
      { length: Math.min(MAX_OFFERED_CHANNELS, sliceWidth(subject, body.sensor)) },
      (_, index) => channelName(subject, body.sensor, index),
    ),
  );

  function unlessEmpty<Channels extends (number | null)[]>(
    channels: Channels,
  ): Channels | undefined {
    return channels.some((channel) => channel !== null) ? channels : undefined;
  }

  function setHeading(channel: number | undefined): void {
    body.heading =
      channel === undefined ? undefined : { channel, degrees: body.heading?.degrees ?? 360 };
  }

  async function takeModel(file: File | undefined): Promise<void> {
    if (!file) return;
    if (file.size > MAX_MODEL_MB * 2 ** 20)
      throw new Error(`"${file.name}" is larger than ${MAX_MODEL_MB} MB. Choose a lighter model.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    await parseModel(bytes, file.name);
    body.model = await service.addModel(file.name, bytes);
  }
</script>

<div class="row">
  <label><span class="muted">Name</span><input bind:value={body.name} /></label>
  <label class="colour">
    <span class="muted">Colour</span>
    <input
      type="color"
      bind:value={() => body.colour ?? usualColour, (colour) => (body.colour = colour)}
    />
  </label>
</div>
<div class="row">
  <SensorSelect spec={subject.spec} bind:sensor={body.sensor} />
  <label>
    <span class="muted">Shape</span>
    <select bind:value={body.shape}>
      {#each Object.entries(SHAPES) as [shape, title] (shape)}<option value={shape}>
          {title}
        </option>{/each}
    </select>
  </label>
</div>
{#if body.shape === 'model'}
  <label>
    <span class="muted truncated">Model file{body.model ? `: ${body.model}` : ''}</span>
    <input
      type="file"
      accept=".glb,.gltf"
      onchange={({ currentTarget }) => app.attempt(takeModel(currentTarget.files?.[0]))}
    />
  </label>
{/if}
<ChannelsField label="Position" {names} bind:channels={body.position} />
<ChannelsField
  label="Velocity"
  {names}
  bind:channels={
    () => body.velocity ?? NO_AXES, (channels) => (body.velocity = unlessEmpty(channels))
  }
/>
<ChannelsField
  label="Quaternion"
  {names}
  bind:channels={
    () => body.rotation ?? NO_ROTATION, (channels) => (body.rotation = unlessEmpty(channels))
  }
/>
<div class="row">
  <label>
    <span class="muted">Or a heading</span>
    <select bind:value={() => body.heading?.channel, setHeading}>
      <option value={undefined}>none</option>
      {#each names as name, index (index)}<option value={index}>{index} {name}</option>{/each}
    </select>
  </label>
  {#if body.heading}<NumberField
      label="Degrees for 1"
      step="any"
      bind:value={body.heading.degrees}
    />{/if}
</div>
<NumberField label="Multiply position by" step="any" bind:value={body.scale} />
<label class="row">
  <input
    type="checkbox"
    bind:checked={
      () => !body.size, (isAutomatic) => (body.size = isAutomatic ? undefined : [1, 1, 1])
    }
  />
  Size to suit the scene
</label>
{#if body.size}
  <div class="row">
    {#each ['Width', 'Height', 'Depth'] as label, axis (label)}
      <NumberField {label} min={0} step="any" bind:value={body.size[axis]!} />
    {/each}
  </div>
{/if}
<label class="row"><input type="checkbox" bind:checked={body.hasTrail} />Leave a trail</label>

<style>
  .row > label.colour {
    flex: none;
    width: 48px;
  }
  .colour input[type='color'] {
    width: 100%;
    padding: 2px 4px;
  }
  label input[type='file'] {
    padding: 4px;
  }
</style>
