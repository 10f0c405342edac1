<script lang="ts">
  import { app } from '../app/app.svelte.ts';
  import { desktop } from '../app/connection.ts';
  import Button from './Button.svelte';

  interface Props {
    id: string;
    /** What its button chooses. A file that is yet to be written has none. */
    what?: 'folder' | 'file';
    value: string;
    isOptional?: boolean;
    /** The id of a datalist of suggestions. */
    list?: string;
  }

  let { id, what, value = $bindable(), isOptional = false, list }: Props = $props();

  async function browse(kind: 'folder' | 'file'): Promise<void> {
    const [path] = (await desktop?.choose(kind)) ?? [];
    value = path ?? value;
  }

  /** Windows' "Copy as path" adds quotes, and elsewhere people type as they would in a shell. */
  function tidy(): void {
    value = value
      .trim()
      .replace(/^(["'])(.*)\1$/, '$2')
      .replace(/^~(?=$|[\\/])/, () => app.startup!.userFolder);
  }
</script>

<input
  {id}
  {list}
  class="grow"
  required={!isOptional}
  spellcheck="false"
  bind:value
  onchange={tidy}
/>
{#if desktop && what}<Button onclick={() => browse(what)}>Choose…</Button>{/if}
