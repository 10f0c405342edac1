<script lang="ts">
  import Button from '../ui/Button.svelte';
  import MergeDialog from './MergeDialog.svelte';
  import SplitDialog from './SplitDialog.svelte';

  interface Props {
    /** The library's selection. */
    paths: readonly string[];
  }

  const { paths }: Props = $props();
  let open = $state.raw<{ dialog: typeof MergeDialog; paths: readonly string[] }>();
</script>

{#if paths.length > 1}
  <Button onclick={() => (open = { dialog: MergeDialog, paths })}>Merge…</Button>
{/if}
<Button onclick={() => (open = { dialog: SplitDialog, paths })}>Split…</Button>
{#if open}<open.dialog paths={open.paths} onclose={() => (open = undefined)} />{/if}
