import { setImmediate } from 'node:timers/promises';
import { fileChanged } from '../demo/errors.ts';
import { withFileSource } from '../demo/file.ts';
import type { Chunk } from '../demo/model.ts';
import type { Range } from '../demo/ranges.ts';
import { emptyEnvelope, traceOf, widen, type Series, type Trace } from './envelope.ts';
import type { DemoIndex } from './index-demo.ts';
import { pageAround, readAt, withoutImages, type Landmark, type Page } from './pages.ts';

/** About a block for each pixel of a chart. More would only take longer to draw. */
const CHART_POINTS = 800;
/** With fewer blocks of the outline in view than this, a chart is read from the file. */
const COARSEST_CHART = 300;
const SAMPLE = { frames: 2 ** 14, values: 2 ** 21, chunks: 16 };

/** Reads any part of an indexed file, and holds one chunk of it. */
export class IndexedDemo {
  readonly index: DemoIndex;
  readonly #path: string;
  readonly #size: number;
  #held: Page | undefined;

  constructor(path: string, size: number, index: DemoIndex) {
    this.#path = path;
    this.#size = size;
    this.index = index;
  }

  page(frame: number, withImages: boolean): Page {
    const { landmarks, plan, frames } = this.index;
    if (!(frame >= 0 && frame < frames)) throw new RangeError(`there is no frame ${frame}`);
    const landmark = landmarks.findLast((mark) => mark.frame <= frame)!;
    if (this.#held?.start !== landmark.frame) this.#held = this.#read(landmark);
    return pageAround(plan.spec, this.#held, frame, withImages);
  }

  async trace(series: readonly Series[], range: Range): Promise<Trace> {
    const { outline, landmarks, plan } = this.index;
    if (outline.stride === 1 || range.end - range.start >= COARSEST_CHART * outline.stride)
      return traceOf(outline, series, range, CHART_POINTS);
    const envelope = emptyEnvelope(plan.spec, range, CHART_POINTS);
    const first = landmarks.findLastIndex(({ frame }) => frame <= range.start);
    for (const landmark of landmarks.slice(first).filter(({ frame }) => frame < range.end)) {
      const chunk = this.#read(landmark);
      widen(envelope, chunk, chunk.returns);
      // A seek need not wait for a chart.
      await setImmediate();
    }
    return traceOf(envelope, series, range, CHART_POINTS);
  }

  /** Chunks without their images, spread over the file. For most files, that is all of them. */
  sample(): Chunk[] {
    const { landmarks, plan } = this.index;
    const read = (landmark: Landmark): Chunk => withoutImages(plan.spec, this.#read(landmark));
    const first = read(landmarks[0]!);
    const values = first.observations.reduce((sum, { length }) => sum + length, 1);
    const count = Math.ceil(
      Math.min(
        landmarks.length,
        SAMPLE.chunks,
        SAMPLE.frames / first.length,
        SAMPLE.values / values,
      ),
    );
    return Array.from({ length: count }, (_, place) =>
      place === 0 ? first : read(landmarks[Math.floor((place * landmarks.length) / count)]!),
    );
  }

  #read(landmark: Landmark): Page {
    return withFileSource(this.#path, (source) => {
      if (source.size !== this.#size) throw fileChanged();
      return readAt(source, this.index.plan, landmark);
    });
  }
}
