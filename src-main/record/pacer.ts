import { setTimeout as sleep } from 'node:timers/promises';
import type { EngineSettings } from '../unity/side-channels.ts';

/** `live`: the game keeps time. `turns`: it waits for a press. `slow`: Retake keeps time. */
export type Pace =
  | { readonly kind: 'live' }
  | { readonly kind: 'turns' }
  | { readonly kind: 'slow'; readonly decisionsPerSecond: number };

/** With a capture rate the game does not race to catch up after a held reply. */
export function engineFor({ kind }: Pace): EngineSettings {
  return { timeScale: 1, captureFrameRate: kind === 'live' ? 0 : 60 };
}

/** Spaces decisions evenly. Deadlines follow one another, so the timer's lateness does not add up. */
export class Metronome {
  #deadline = 0;

  async wait(decisionsPerSecond: number): Promise<void> {
    const now = performance.now();
    const period = 1000 / decisionsPerSecond;
    // After a pause it starts afresh instead of catching up.
    this.#deadline = now - this.#deadline > 2 * period ? now : this.#deadline + period;
    await sleep(Math.max(0, this.#deadline - now));
  }
}
