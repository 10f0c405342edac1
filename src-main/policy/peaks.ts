const PEAKS = 8;
/** A second of play. One stray step matters less than a stretch of them. */
const WINDOW = 10;

export interface Peak {
  /** The frame that differs most within the stretch. */
  readonly frame: number;
  /** The stretch's mean. */
  readonly disagreement: number;
}

/** The stretches that differ most, worst first, no two side by side. */
export function findPeaks(disagreements: Float32Array): Peak[] {
  const stretches: Peak[] = [];
  for (let start = 0; start < disagreements.length; start += WINDOW) {
    const values = disagreements.subarray(start, start + WINDOW);
    const disagreement = values.reduce((sum, value) => sum + value, 0) / WINDOW;
    stretches.push({ frame: start + values.indexOf(Math.max(...values)), disagreement });
  }
  return stretches
    .filter(({ disagreement }, index) => {
      const [before, after] = [
        stretches[index - 1]?.disagreement ?? 0,
        stretches[index + 1]?.disagreement ?? 0,
      ];
      return disagreement > before && disagreement >= after;
    })
    .sort((a, b) => b.disagreement - a.disagreement)
    .slice(0, PEAKS);
}
