import type { Chunk } from '#service';
import type { Frame } from '../scene/frames.ts';

const KEPT_PAGES = 48;

/** The frames near the cursor. It asks for one page at a time, so a fast scrub builds no queue. */
export class Pages<Page extends Chunk> {
  #pages = $state.raw<readonly Page[]>([]);
  #wanted: readonly number[] = [];
  #loading: Promise<void> | undefined;
  readonly #read: (frame: number) => Promise<Page>;

  constructor(read: (frame: number) => Promise<Page>) {
    this.#read = read;
  }

  at(frame: number): (Frame & { chunk: Page }) | undefined {
    const chunk = this.#pages.findLast(
      ({ start, length }) => frame >= start && frame < start + length,
    );
    return chunk && { chunk, row: frame - chunk.start };
  }

  /** The first frame of the page that came last. */
  get newest(): (Frame & { chunk: Page }) | undefined {
    const chunk = this.#pages.at(-1);
    return chunk && { chunk, row: 0 };
  }

  clear(): void {
    this.#pages = [];
  }

  /** Fetches these frames, the first first, in place of any that were wanted before. */
  load(frames: readonly number[]): Promise<void> {
    this.#wanted = frames;
    return (this.#loading ??= this.#fetchWanted().finally(() => (this.#loading = undefined)));
  }

  async #fetchWanted(): Promise<void> {
    for (;;) {
      const frame = this.#wanted.find((wanted) => !this.at(wanted));
      if (frame === undefined) return;
      const page = await this.#read(frame);
      this.#pages = [...this.#pages.slice(1 - KEPT_PAGES), page];
    }
  }
}
