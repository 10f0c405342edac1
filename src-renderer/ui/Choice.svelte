<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    options: readonly { value: Value; title: string; detail?: string }[];
    value: Value | undefined;
    onchange?: (value: Value) => void;
  }

  let { label, options, value = $bindable(), onchange }: Props = $props();
  const name = $props.id();
</script>

<fieldset>
  <legend>{label}</legend>
  <div>
    {#each options as option (option.value)}
      <label class="panel">
        <input
          type="radio"
          {name}
          value={option.value}
          bind:group={value}
          onchange={() => onchange?.(option.value)}
        />
        <strong>{option.title}</strong>
        {#if option.detail}<span class="muted">{option.detail}</span>{/if}
      </label>
    {/each}
  </div>
</fieldset>

<style>
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend {
    margin-bottom: 4px;
    padding: 0;
    font-weight: 580;
  }
  div {
    display: grid;
    gap: 8px;
    grid-template-columns: repeat(auto-fit, minmax(150px, 1fr));
  }
  label {
    display: grid;
    align-content: start;
    align-items: center;
    gap: 2px 8px;
    grid-template-columns: auto 1fr;
    padding: 9px 12px;
    cursor: pointer;
  }
  label:has(:checked) {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
  input {
    margin: 0;
  }
  strong {
    font-weight: 580;
  }
  span {
    grid-column: 1 / -1;
    font-size: 12.5px;
  }
</style>
