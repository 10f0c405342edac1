<script lang="ts">
  import Live from './Live.svelte';
  import { recording } from './recording.svelte.ts';
  import Setup from './Setup.svelte';

  interface Props {
    /** An earlier recording to go on with. */
    continues?: string;
  }

  const { continues }: Props = $props();
</script>

{#if recording.state}
  <Live live={recording.state} />
{:else}
  <Setup {continues} />
{/if}
