import type { Range } from '#service';

const LEAST_FRAMES = 16;

/** The stretch of frames that the charts show. */
export class Zoom {
  /** Absent for all, which then grows with the index. */
  #chosen = $state.raw<Range>();
  readonly #frames: () => number;

  constructor(frames: () => number) {
    this.#frames = frames;
  }

  get range(): Range {
    return this.#chosen ?? { start: 0, end: this.#frames() };
  }

  get span(): number {
    return this.range.end - this.range.start;
  }

  get isWhole(): boolean {
    return !this.#chosen;
  }

  show(start: number, frames: number): void {
    const span = Math.max(LEAST_FRAMES, Math.round(frames));
    const first = Math.max(0, Math.min(Math.round(start), this.#frames() - span));
    this.#chosen = span < this.#frames() ? { start: first, end: first + span } : undefined;
  }

  showAll(): void {
    this.#chosen = undefined;
  }

  /** `frame` keeps its place on the screen. A factor above 1 shows more. */
  scale(factor: number, frame: number): void {
    const span = Math.max(LEAST_FRAMES, this.span * factor);
    this.show(frame - (frame - this.range.start) * (span / this.span), span);
  }

  /** Turns the page if `frame` is off it. */
  reveal(frame: number): void {
    const { start, end } = this.range;
    if (frame < start || frame >= end)
      this.show(frame - this.span * (frame < start ? 0.8 : 0.2), this.span);
  }
}
