import type { Page } from '#service';
import { isStandIn, numberOf, type Frame } from '../scene/frames.ts';
import { Pages } from './pages.svelte.ts';
import type { Playback } from './playback.svelte.ts';
import type { PageFrame } from './step.ts';

const TRAIL_FRAMES = 60;
/** How far ahead of the cursor frames are fetched during play. */
const LEAD_SECONDS = 0.1;

type Read = (frame: number, withImages: boolean) => Promise<Page>;

/** The frame under the cursor, and those that led to it. */
export class Footage {
  readonly #playback: Playback;
  readonly #whole: Pages<Page>;
  /** A trail needs no images, and without them a page holds far more frames. */
  readonly #lean: Pages<Page>;
  #shown: PageFrame | undefined;

  constructor(playback: Playback, read: Read, hasImages: boolean) {
    this.#playback = playback;
    this.#whole = new Pages((frame) => read(frame, true));
    this.#lean = hasImages ? new Pages((frame) => read(frame, false)) : this.#whole;
  }

  /** While the cursor's frame is on its way, the nearest to have come. */
  readonly frame: PageFrame | undefined = $derived.by(() => {
    this.#shown =
      this.#whole.at(this.#playback.frame) ??
      (this.#playback.isPlaying ? this.#whole.newest : undefined) ??
      this.#shown;
    return this.#shown;
  });

  readonly past: readonly Frame[] = $derived.by(() => {
    const past: Frame[] = [];
    const now = this.frame ? numberOf(this.frame) : 0;
    for (let back = 1; back <= TRAIL_FRAMES; back++) {
      const frame = this.#lean.at(now - back);
      if (!frame || frame.chunk.ends[frame.row]) break;
      if (!isStandIn(frame)) past.unshift(frame);
    }
    return past;
  });

  /** For a new index, under which the same frames may read otherwise. */
  forget(): void {
    this.#whole.clear();
    this.#lean.clear();
  }

  async load(): Promise<void> {
    const { frame, episode, isPlaying, speed, lastFrame } = this.#playback;
    const ahead = isPlaying ? [Math.min(lastFrame, frame + Math.ceil(speed * LEAD_SECONDS))] : [];
    const behind = [0.5, 1].map((share) => Math.max(episode.start, frame - share * TRAIL_FRAMES));
    await (this.#lean === this.#whole
      ? this.#whole.load([frame, ...behind, ...ahead])
      : this.#whole.load([frame]).then(() => this.#lean.load([frame, ...behind])));
  }
}
