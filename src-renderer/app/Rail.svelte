<script lang="ts">
  import CircleDot from '@lucide/svelte/icons/circle-dot';
  import ClipboardCheck from '@lucide/svelte/icons/clipboard-check';
  import LibraryBig from '@lucide/svelte/icons/library-big';
  import Moon from '@lucide/svelte/icons/moon';
  import Sun from '@lucide/svelte/icons/sun';
  import icon from '../../assets/icon.svg';
  import { recording } from '../record/recording.svelte.ts';
  import { app } from './app.svelte.ts';

  const PLACES = [
    { screen: 'library', label: 'Library', Icon: LibraryBig },
    { screen: 'record', label: 'Record', Icon: CircleDot },
    { screen: 'preflight', label: 'Preflight', Icon: ClipboardCheck },
  ] as const;

  // Screens without a place of their own are reached from the library.
  const current = $derived(PLACES.find(({ screen }) => screen === app.route.screen) ?? PLACES[0]);

  function switchTheme(): void {
    app.attempt(app.updateSettings({ theme: app.isDark ? 'light' : 'dark' }));
  }
</script>

<nav aria-label="Main">
  <img src={icon} alt="Retake" width="36" height="36" />
  {#each PLACES as place (place.screen)}
    <button
      aria-current={place === current ? 'page' : undefined}
      class={{ live: place.screen === 'record' && recording.state }}
      onclick={() => (app.route = { screen: place.screen })}
    >
      <place.Icon size={20} />{place.label}
    </button>
  {/each}
  <button class="last" onclick={switchTheme}>
    {#if app.isDark}<Sun size={20} />Light{:else}<Moon size={20} />Dark{/if}
  </button>
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 4px;
    padding: 16px 8px 10px;
    border-right: 1px solid var(--line);
    background: var(--panel);
  }
  img {
    margin-bottom: 16px;
  }
  button {
    display: grid;
    justify-items: center;
    gap: 3px;
    width: 60px;
    padding: 9px 0 6px;
    border: 0;
    border-radius: var(--radius);
    background: none;
    color: var(--text-muted);
    font-size: 11px;
    font-weight: 550;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-current] {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .live :global(svg) {
    color: var(--recording);
  }
  .last {
    margin-top: auto;
  }
</style>
