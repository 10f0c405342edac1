import type { Levels } from '#service';

/** A gamepad has no events, so it is polled, faster than any game decides. */
const POLL_MS = 8;

/** These never reach the game, so they can always be relied on. */
export const COMMAND_KEYS = {
  KeyP: 'pause',
  KeyR: 'retake',
  KeyK: 'keep',
  KeyX: 'discard',
} as const;

const NAMES: Partial<Record<string, string>> = {
  'key:ArrowUp': '↑',
  'key:ArrowDown': '↓',
  'key:ArrowLeft': '←',
  'key:ArrowRight': '→',
  'mouse:0': 'Left click',
  'mouse:1': 'Middle click',
  'mouse:2': 'Right click',
  'mouse:x+': 'Mouse →',
  'mouse:x-': 'Mouse ←',
  'mouse:y+': 'Mouse ↓',
  'mouse:y-': 'Mouse ↑',
  'pad:axis0+': 'Left stick →',
  'pad:axis0-': 'Left stick ←',
  'pad:axis1+': 'Left stick ↓',
  'pad:axis1-': 'Left stick ↑',
  'pad:axis2+': 'Right stick →',
  'pad:axis2-': 'Right stick ←',
  'pad:axis3+': 'Right stick ↓',
  'pad:axis3-': 'Right stick ↑',
  'pad:button12': 'D-pad ↑',
  'pad:button13': 'D-pad ↓',
  'pad:button14': 'D-pad ←',
  'pad:button15': 'D-pad →',
};

export function controlName(control: string): string {
  return (
    NAMES[control] ??
    control
      .replace(/^key:(Key|Digit)?/, '')
      .replace('pad:button', 'Pad ')
      .replace('pad:', 'Pad ')
  );
}

function halves(name: string, value: number): Levels {
  const level = Math.min(1, Math.round(Math.abs(value) * 100) / 100);
  return level === 0 ? {} : { [`${name}${value > 0 ? '+' : '-'}`]: level };
}

function gamepadLevels(): Levels {
  const levels: Record<string, number> = {};
  for (const pad of navigator.getGamepads()) {
    pad?.axes.forEach((value, axis) => Object.assign(levels, halves(`pad:axis${axis}`, value)));
    pad?.buttons.forEach(({ value }, button) => {
      if (value > 0) levels[`pad:button${button}`] = value;
    });
  }
  return levels;
}

export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.matches('input, select, textarea');
}

export interface InputListener {
  /** `undefined` when the window loses the focus. */
  onChange(levels: Levels | undefined): void;
  /** Whether a key is the listener's, and so must not also press a button or scroll the page. */
  claims(control: string): boolean;
}

/** Reports the keyboard, the gamepads and the mouse over `area`. Returns what stops it. */
export function watchInput(area: HTMLElement, listener: InputListener): () => void {
  const held = new Set<string>();
  let pointer: Levels = {};
  let hasCentred = false;
  let sent = '{}';
  const report = (): void => {
    const levels = {
      ...Object.fromEntries([...held].map((control) => [control, 1])),
      ...pointer,
      ...gamepadLevels(),
    };
    const text = JSON.stringify(levels);
    if (text !== sent) listener.onChange(levels);
    sent = text;
  };
  const set = (control: string, isDown: boolean): void => {
    held[isDown ? 'add' : 'delete'](control);
    report();
  };
  const onKey = (event: KeyboardEvent): void => {
    const control = `key:${event.code}`;
    const isDown = event.type === 'keydown';
    if (isDown && (isTyping(event) || event.metaKey || event.code in COMMAND_KEYS)) return;
    if (listener.claims(control)) event.preventDefault();
    set(control, isDown);
  };
  const onMove = ({ clientX, clientY }: MouseEvent): void => {
    const { x, y, width, height } = area.getBoundingClientRect();
    const [across, down] = [(2 * (clientX - x)) / width - 1, (2 * (clientY - y)) / height - 1];
    // A pointer that comes in from an edge is no push toward that edge.
    hasCentred ||= Math.max(Math.abs(across), Math.abs(down)) < 0.5;
    if (hasCentred) pointer = { ...halves('mouse:x', across), ...halves('mouse:y', down) };
  };
  const release = (): void => {
    held.clear();
    pointer = {};
    sent = '{}';
    listener.onChange(undefined);
  };

  const stop = new AbortController();
  const options = { signal: stop.signal };
  window.addEventListener('keydown', onKey, options);
  window.addEventListener('keyup', onKey, options);
  window.addEventListener('blur', release, options);
  window.addEventListener('mouseup', ({ button }) => set(`mouse:${button}`, false), options);
  area.addEventListener('mousedown', ({ button }) => set(`mouse:${button}`, true), options);
  area.addEventListener('mousemove', onMove, options);
  area.addEventListener('mouseleave', () => (pointer = {}), options);
  area.addEventListener('contextmenu', (event) => event.preventDefault(), options);
  const poll = setInterval(report, POLL_MS);
  return () => {
    stop.abort();
    clearInterval(poll);
    release();
  };
}
