import { episodesWhere } from '../../demo/episodes.ts';
import { End } from '../../demo/model.ts';
import { NumberColumn } from '../../demo/number-column.ts';
import { counted } from '../../demo/words.ts';
import { droppableEpisodes, type DataCheck } from '../check.ts';

/** Shorter episodes repeat by chance. */
const MIN_STEPS = 5;
/** A PNG ends in checksums of its pixels, which stand for it here. */
const PNG_TAIL_BYTES = 24;

/** Two 32-bit hashes side by side; one alone would collide among some 50,000 episodes. */
class Fingerprint {
  #a = 1;
  #b = 2;

  add(values: Int32Array | Uint8Array, start: number, end: number): void {
    let a = this.#a;
    let b = this.#b;
    for (let index = start; index < end; index++) {
      a = Math.imul(((a << 13) | (a >>> 19)) ^ values[index]!, 0x85ebca6b);
      b = Math.imul(((b << 17) | (b >>> 15)) + values[index]!, 0xc2b2ae35);
    }
    this.#a = a;
    this.#b = b;
  }

  take(): number {
    const value = (this.#a >>> 0) * 2 ** 21 + (this.#b >>> 11);
    [this.#a, this.#b] = [1, 2];
    return value;
  }
}

export const duplicateEpisodes: DataCheck = () => {
  const fingerprint = new Fingerprint();
  const fingerprints = new NumberColumn();
  return {
    observe(chunk) {
      const columns = [...chunk.observations, chunk.actions].map((column) =>
        Array.isArray(column)
          ? column
          : new Int32Array(column.buffer, column.byteOffset, column.length),
      );
      for (let row = 0; row < chunk.length; row++) {
        for (const column of columns) {
          if (Array.isArray(column)) {
            const png = column[row]!;
            fingerprint.add(png, Math.max(0, png.length - PNG_TAIL_BYTES), png.length);
          } else {
            const width = column.length / chunk.length;
            fingerprint.add(column, row * width, (row + 1) * width);
          }
        }
        if (chunk.ends[row] !== End.None) fingerprints.push(fingerprint.take());
      }
    },
    conclude(episodes) {
      const sorted = fingerprints.sorted();
      const repeated = new Set<number>();
      sorted.forEach((value, index) => value === sorted[index - 1] && repeated.add(value));
      const seen = new Set<number>();
      const copies = episodesWhere(episodes, ({ steps }, index) => {
        const own = fingerprints.get(index);
        return steps >= MIN_STEPS && repeated.has(own) && seen.size === seen.add(own).size;
      });
      if (copies.length === 0) return [];
      const message =
        `${copies.length} of ${counted(episodes.length, 'episode')} repeat an earlier one exactly, ` +
        'in observations and actions. They add weight to it, and nothing new.';
      return [
        { code: 'duplicate-episodes', severity: 'note', message, ...droppableEpisodes(copies) },
      ];
    },
  };
};
