<script lang="ts">
  import type { ControlScheme } from '#service';
  import Gamepad from '@lucide/svelte/icons/gamepad-2';
  import type { Subject } from '../scene/frames.ts';
  import Button from '../ui/Button.svelte';
  import { controlName } from './input.ts';
  import { aimsAt, targetsOf } from './targets.ts';

  const SHOWN_CONTROLS = 3;

  interface Props {
    subject: Subject;
    scheme: ControlScheme;
    /** The action last sent, which lights up its rows. */
    action: Float32Array | undefined;
    onedit: () => void;
  }

  const { subject, scheme, action, onedit }: Props = $props();
  const targets = $derived(targetsOf(subject));
</script>

<section aria-label="Controls">
  <div class="row">
    <h2 class="grow">Controls</h2>
    <Button icon={Gamepad} onclick={onedit}>Edit controls</Button>
  </div>
  <ul>
    {#each targets as target (target)}
      <li
        class="row"
        aria-current={aimsAt(target, { ...target, value: action?.[target.action] ?? 0 })}
      >
        <span class="grow">{target.label}</span>
        {#each scheme.bindings
          .filter((binding) => aimsAt(target, binding))
          .slice(0, SHOWN_CONTROLS) as { control }, index (index)}
          <kbd>{controlName(control)}</kbd>
        {:else}
          <span class="muted">Not bound</span>
        {/each}
      </li>
    {/each}
  </ul>
</section>

<style>
  ul {
    margin: 6px -6px 0;
  }
  li {
    gap: 4px;
    min-height: 26px;
    padding: 0 6px;
    border-radius: 5px;
    font-size: 12.5px;
  }
  li[aria-current='true'] {
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
