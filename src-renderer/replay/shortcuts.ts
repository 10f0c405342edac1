import type { Finding } from '#service';
import type { Zoom } from './charts/zoom.svelte.ts';
import type { Playback } from './playback.svelte.ts';

export interface Shortcut {
  /** Values of `KeyboardEvent.key`, letters in upper case. */
  readonly keys: readonly string[];
  readonly does: string;
  /** Gets the place in `keys` of the one that was pressed. */
  run(place: number, event: KeyboardEvent): void;
}

/** Runs the shortcut for a key, unless the control that has the focus needs that key itself. */
export function handleKey(shortcuts: readonly Shortcut[], event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const isCommand = event.metaKey || (event.ctrlKey && !event.getModifierState('AltGraph'));
  const isTaken =
    target.closest('dialog, select, textarea, input:not([type=range], [type=checkbox])') !== null ||
    (key === ' ' && target.matches('button, summary, [type=checkbox]'));
  const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
  if (!shortcut || isCommand || isTaken || event.defaultPrevented) return;
  event.preventDefault();
  shortcut.run(shortcut.keys.indexOf(key), event);
}

/** The keys that move the cursor and the charts. */
export function timeShortcuts(
  playback: Playback,
  zoom: Zoom,
  findings: readonly Finding[],
): Shortcut[] {
  const direction = (place: number): -1 | 1 => (place === 0 ? -1 : 1);
  const marks = findings
    .flatMap(({ steps }) => steps.map(({ start }) => start))
    .sort((a, b) => a - b);
  const nextMark = (place: number): number | undefined =>
    place === 0
      ? marks.findLast((mark) => mark < playback.frame)
      : marks.find((mark) => mark > playback.frame);
  return [
    { keys: [' '], does: 'Play, pause', run: () => playback.toggle() },
    {
      keys: ['ArrowLeft', 'ArrowRight'],
      does: 'A step; ten with Shift',
      run: (place, { shiftKey }) => playback.step(direction(place) * (shiftKey ? 10 : 1)),
    },
    {
      keys: ['[', ']'],
      does: 'Previous, next episode',
      run: (place) => playback.skipEpisode(direction(place)),
    },
    {
      keys: ['B', 'N'],
      does: 'Previous, next finding',
      run: (place) => playback.seek(nextMark(place) ?? playback.frame),
    },
    {
      keys: ['Home', 'End'],
      does: 'First, last step',
      run: (place) => playback.seek(place * playback.lastFrame),
    },
    {
      keys: ['J'],
      does: 'Jump to a step',
      run: () => document.querySelector<HTMLInputElement>('#go-to-step')?.select(),
    },
    {
      keys: [',', '.'],
      does: 'Slower, faster',
      run: (place) => playback.setSpeed(playback.speed * 2 ** direction(place)),
    },
    { keys: ['L'], does: 'Loop the episode', run: () => (playback.loops = !playback.loops) },
    {
      keys: ['-', '+', '='],
      does: 'Zoom out, in',
      run: (place) => zoom.scale(2 ** -direction(place), playback.frame),
    },
    {
      keys: ['E'],
      does: 'Zoom to the episode',
      run: () => zoom.show(playback.episode.start, playback.episode.steps + 1),
    },
    { keys: ['0'], does: 'Zoom to the file', run: () => zoom.showAll() },
  ];
}
