import type { Episode } from '#service';

/** Unity's default: a decision every fifth physics step. A demo does not store its own. */
const USUAL_SPEED = 10;
export const MIN_SPEED = 0.1;
export const MAX_SPEED = 100_000;

export interface Timeline {
  readonly frames: number;
  readonly episodes: readonly Episode[];
}

/** The index of the episode that holds a frame. */
export function episodeAt(episodes: readonly Episode[], frame: number): number {
  let [low, high] = [0, episodes.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (episodes[middle]!.start <= frame) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The one cursor that every view follows. */
export class Playback {
  frame = $state(0);
  isPlaying = $state(false);
  /** Whether play stays within the episode. */
  loops = $state(false);
  /** Steps a second. */
  speed = $state(USUAL_SPEED);
  readonly #timeline: () => Timeline;
  /** The part of a step that is already played. */
  #spare = 0;

  constructor(timeline: () => Timeline, frame = 0) {
    this.#timeline = timeline;
    this.seek(frame);
  }

  get lastFrame(): number {
    return this.#timeline().frames - 1;
  }

  get episodeIndex(): number {
    return episodeAt(this.#timeline().episodes, this.frame);
  }

  get episode(): Episode {
    return this.#timeline().episodes[this.episodeIndex]!;
  }

  seek(frame: number): void {
    this.frame = Math.max(0, Math.min(this.lastFrame, Math.round(frame)));
  }

  step(frames: number): void {
    this.isPlaying = false;
    this.seek(this.frame + frames);
  }

  /** Going back first returns to the start of this episode. */
  skipEpisode(direction: -1 | 1): void {
    const { start, steps } = this.episode;
    const { episodes } = this.#timeline();
    this.seek(
      direction > 0 ? start + steps + 1 : episodes[episodeAt(episodes, this.frame - 1)]!.start,
    );
  }

  toggle(): void {
    if (!this.isPlaying && this.frame === this.lastFrame && !this.loops) this.seek(0);
    this.isPlaying = !this.isPlaying;
  }

  setSpeed(speed: number): void {
    this.speed = Math.max(MIN_SPEED, Math.min(MAX_SPEED, speed || USUAL_SPEED));
  }

  advance(seconds: number): void {
    const due = this.#spare + seconds * this.speed;
    const next = this.frame + Math.floor(due);
    const { start, steps } = this.episode;
    this.#spare = due % 1;
    this.seek(this.loops ? start + ((next - start) % (steps + 1)) : next);
    if (!this.loops && this.frame === this.lastFrame) this.isPlaying = false;
  }

  /** Advances with the screen's refresh. Returns what stops that. */
  run(): () => void {
    let before: number | undefined;
    const tick = (now: number): void => {
      // After a stall or in a hidden window, play goes on where it was.
      this.advance(Math.min(0.25, (now - (before ?? now)) / 1000));
      before = now;
      request = requestAnimationFrame(tick);
    };
    let request = requestAnimationFrame(tick);
    return () => cancelAnimationFrame(request);
  }
}
