<script lang="ts">
  interface Props {
    label: string;
    names: string[];
  }

  let { label, names = $bindable() }: Props = $props();

  function take({ currentTarget: { value } }: { currentTarget: HTMLTextAreaElement }): void {
    names = value.trim() ? value.split(/[,\n]/).map((name) => name.trim()) : [];
  }
</script>

<label>
  <span class="muted">{label}</span>
  <textarea
    rows="2"
    spellcheck="false"
    placeholder="In order, with commas between"
    value={names.join(', ')}
    onchange={take}></textarea>
</label>

<style>
  label {
    display: grid;
  }
  label textarea {
    padding: 5px 9px;
    resize: vertical;
  }
</style>
