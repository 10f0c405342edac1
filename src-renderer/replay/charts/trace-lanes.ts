import type { Series, Trace } from '#service';
import type { Lane } from './lanes.ts';

export interface TracedLane {
  readonly lane: Lane;
  /** One series for each of the lane's lines. */
  readonly trace: Trace;
}

/** Reads all lanes in one request, so that they share their blocks. */
export async function traceLanes(
  lanes: readonly Lane[],
  read: (series: Series[]) => Promise<Trace>,
): Promise<TracedLane[]> {
  const inFile = lanes
    .flatMap(({ lines }) => lines)
    .flatMap(({ series }) => (series instanceof Float32Array ? [] : series));
  const trace = await read(inFile);
  const rest = [...trace.series];
  return lanes.map((lane) => {
    const series = lane.lines.map((line) =>
      line.series instanceof Float32Array ? inBlocksOf(trace, line.series) : rest.shift()!,
    );
    return { lane, trace: { ...trace, series } };
  });
}

function inBlocksOf({ start, stride, series }: Trace, values: Float32Array): Trace['series'][0] {
  const extremes = (pick: typeof Math.min): Float32Array =>
    series[0]!.lows.map((_, block) => {
      const within = values.subarray(start + block * stride, start + (block + 1) * stride);
      return within.reduce((extreme, value) => pick(extreme, value), within[0] ?? NaN);
    });
  return { lows: extremes(Math.min), highs: extremes(Math.max) };
}
