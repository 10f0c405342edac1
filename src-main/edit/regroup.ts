// Joins and divides files that have just been repaired and edited, so their frames pass unchanged.
import { closeSync, openSync } from 'node:fs';
import { fileSink, withFileSink, withFileSource } from '../demo/file.ts';
import { FrameReader } from '../demo/frame-reader.ts';
import { End, type BehaviorSpec } from '../demo/model.ts';
import type { Stamp } from '../demo/stamp.ts';
import { surveyWritten } from '../demo/survey.ts';
import { listed } from '../demo/words.ts';
import { DemoWriter, type Totals } from '../demo/writer.ts';
import { sliceChunk } from '../demo/slice-chunk.ts';

export interface JoinJob {
  readonly paths: readonly string[];
  readonly outputPath: string;
  readonly spec: BehaviorSpec;
  /** For the header. */
  readonly name: string;
}

export function joinFiles({ paths, outputPath, spec, name }: JoinJob): Totals {
  const surveys = paths.map((path) => withFileSource(path, surveyWritten));
  const stamp = jointStamp(surveys.map((survey) => survey.stamp!));
  return withFileSink(outputPath, (sink) => {
    const writer = new DemoWriter(sink, spec, stamp, name);
    paths.forEach((path, index) => {
      withFileSource(path, (source) => {
        for (const chunk of new FrameReader(source, surveys[index]!.plan)) writer.write(chunk);
      });
    });
    return writer.close();
  });
}

/** One file of unknown timing leaves the whole in doubt, and the stamp then names only those. */
export function jointStamp(stamps: readonly Stamp[]): Stamp {
  const doubtful = stamps.filter(({ pairing }) => pairing === 'unverified');
  const named = doubtful.length > 0 ? doubtful : stamps;
  const { pairing } = named[0]!;
  return {
    pairing: named.every((stamp) => stamp.pairing === pairing) ? pairing : 'verified',
    actionScale: 1,
    source: listed([...new Set(named.map(({ source }) => source).filter(Boolean))]),
  };
}

export interface DivideJob {
  readonly path: string;
  readonly outputPaths: readonly string[];
  /** For each episode, an index into `outputPaths`. */
  readonly partOfEpisode: Uint32Array;
}

/** Reads the file once, and keeps a part open only from its first episode to its last. */
export function divideFile({ path, outputPaths, partOfEpisode }: DivideJob): Totals[] {
  const lastEpisodes = new Map<number, number>();
  partOfEpisode.forEach((part, episode) => lastEpisodes.set(part, episode));
  const open = new Map<number, { descriptor: number; writer?: DemoWriter }>();
  const totals: Totals[] = [];
  try {
    withFileSource(path, (source) => {
      const { plan, stamp, preamble } = surveyWritten(source);
      const name = preamble.header?.name ?? '';
      let episode = 0;
      for (const chunk of new FrameReader(source, plan)) {
        for (let start = 0, row = 0; row < chunk.length; row++) {
          const part = partOfEpisode[episode]!;
          if (chunk.ends[row] !== End.None) episode++;
          if (partOfEpisode[episode] === part && row + 1 < chunk.length) continue;

          const output = open.get(part) ?? { descriptor: openSync(outputPaths[part]!, 'wx') };
          open.set(part, output);
          output.writer ??= new DemoWriter(fileSink(output.descriptor), plan.spec, stamp!, name);
          output.writer.write(sliceChunk(chunk, start, row + 1));
          start = row + 1;
          if (episode > lastEpisodes.get(part)!) {
            totals[part] = output.writer.close();
            open.delete(part);
            closeSync(output.descriptor);
          }
        }
      }
    });
    return totals;
  } finally {
    for (const { descriptor } of open.values()) closeSync(descriptor);
  }
}
