<script lang="ts" generics="Channels extends (number | null)[]">
  const AXES = ['x', 'y', 'z', 'w'];

  interface Props {
    label: string;
    /** The names of the values to choose from. */
    names: readonly string[];
    channels: Channels;
  }

  let { label, names, channels = $bindable() }: Props = $props();

  function choose(axis: number, option: string): void {
    channels = channels.with(axis, option === '' ? null : Number(option)) as Channels;
  }
</script>

<div role="group" aria-label={label}>
  <span class="muted">{label}</span>
  <div class="row">
    {#each channels as channel, axis (axis)}
      <select
        class="grow"
        aria-label="{label} {AXES[axis]}"
        value={String(channel ?? '')}
        onchange={({ currentTarget }) => choose(axis, currentTarget.value)}
      >
        <option value="">no {AXES[axis]}</option>
        {#each names as name, index (index)}<option value={String(index)}>
            {index}
            {name}
          </option>{/each}
      </select>
    {/each}
  </div>
</div>

<style>
  .row {
    gap: 4px;
  }
  .row select {
    padding: 0 2px;
  }
</style>
