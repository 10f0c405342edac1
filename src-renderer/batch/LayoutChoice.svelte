<script lang="ts">
  import type { Target } from '#service';
  import Field from '../ui/Field.svelte';

  interface Props {
    /** The ML-Agents release whose layout the pictures get. */
    value: Target;
  }

  let { value = $bindable() }: Props = $props();
</script>

<Field label="Pictures" hint="Only for demos with a camera or a grid.">
  {#snippet children(id)}
    <select {id} class="grow" bind:value>
      <option value="1.1">Channels first (C, H, W)</option>
      <option value="0.30">Channels last (H, W, C)</option>
    </select>
  {/snippet}
</Field>
