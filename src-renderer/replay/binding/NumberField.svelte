<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends Pick<HTMLInputAttributes, 'min' | 'max' | 'step'> {
    label: string;
    /** Changes only to what is valid. */
    value: number;
  }

  let { label, value = $bindable(), ...limits }: Props = $props();

  function take({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    if (currentTarget.reportValidity()) value = currentTarget.valueAsNumber;
  }
</script>

<label class="grow">
  <span class="muted truncated">{label}</span>
  <input type="number" required {value} {...limits} onchange={take} />
</label>

<style>
  label {
    display: grid;
  }
</style>
