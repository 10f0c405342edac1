<script lang="ts">
  import { desktop } from '../app/connection.ts';
  import Button from './Button.svelte';

  interface Props {
    id: string;
    what: 'folder' | 'file';
    value: string;
    isOptional?: boolean;
    /** The id of a datalist of suggestions. */
    list?: string;
  }

  let { id, what, value = $bindable(), isOptional = false, list }: Props = $props();

  async function browse(): Promise<void> {
    const [path] = (await desktop?.choose(what)) ?? [];
    value = path ?? value;
  }
</script>

<input {id} {list} class="grow" required={!isOptional} spellcheck="false" bind:value />
{#if desktop}<Button onclick={browse}>Choose…</Button>{/if}
