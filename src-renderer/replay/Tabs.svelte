<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    /** The content of each tab, by its title. */
    tabs: Record<string, Snippet>;
    selected: string;
  }

  let { label, tabs, selected = $bindable() }: Props = $props();
  const id = $props.id();
  const titles = $derived(Object.keys(tabs));

  function moveByKey(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!move) return;
    event.preventDefault();
    const next = (titles.indexOf(selected) + move + titles.length) % titles.length;
    selected = titles[next]!;
    (event.currentTarget.parentElement?.children[next] as HTMLElement).focus();
  }
</script>

<div class="panel tabs">
  <div role="tablist" aria-label={label}>
    {#each titles as title (title)}
      <button
        role="tab"
        aria-selected={title === selected}
        aria-controls={id}
        tabindex={title === selected ? 0 : -1}
        onclick={() => (selected = title)}
        onkeydown={moveByKey}
      >
        {title}
      </button>
    {/each}
  </div>
  <div {id} role="tabpanel" aria-label={selected} tabindex="0">{@render tabs[selected]?.()}</div>
</div>

<style>
  .tabs {
    display: flex;
    flex-direction: column;
    min-height: 0;
    overflow: hidden;
  }
  [role='tablist'] {
    display: flex;
    flex: none;
    padding: 0 6px;
    overflow-x: auto;
    box-shadow: inset 0 -1px var(--line);
  }
  button {
    height: 36px;
    padding: 0 8px;
    border: 0;
    outline-offset: -2px;
    background: none;
    color: var(--text-muted);
    font-size: 12.5px;
    font-weight: 580;
    white-space: nowrap;
  }
  button[aria-selected='true'] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--text);
  }
  [role='tabpanel'] {
    position: relative;
    flex: 1;
    min-height: 0;
    padding: 14px;
    overflow: auto;
    outline-offset: -2px;
  }
</style>
