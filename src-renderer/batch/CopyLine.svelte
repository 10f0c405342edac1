<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import { app } from '../app/app.svelte.ts';
  import Button from '../ui/Button.svelte';

  interface Props {
    lead: string;
    code: string;
    /** The name of the button. */
    label: string;
  }

  const { lead, code, label }: Props = $props();
</script>

<div class="row">
  <span class="muted">{lead}</span>
  <code class="grow">{code}</code>
  <Button
    kind="quiet"
    icon={Copy}
    {label}
    onclick={() => app.attempt(navigator.clipboard.writeText(code))}
  />
</div>

<style>
  div {
    gap: 12px;
    overflow-wrap: anywhere;
  }

  span {
    flex: none;
  }
</style>
