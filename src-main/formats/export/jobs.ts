// The two passes over a dataset's demos, each a job for the pool.
import { join } from 'node:path';
import { RetakeError } from '../../demo/errors.ts';
import { withFileSource } from '../../demo/file.ts';
import { FrameReader } from '../../demo/frame-reader.ts';
import { End, type BehaviorSpec } from '../../demo/model.ts';
import { actionWidth, imageSize, sensorLabel } from '../../demo/spec.ts';
import { surveyWritten } from '../../demo/survey.ts';
import type { DatasetFormat } from '../names.ts';
import type { Dataset, DatasetWriter } from './dataset.ts';
import { profileOf, standInNotes, type Profile } from './profile.ts';
import { ScratchOutputs, type ScratchFile } from './scratch-outputs.ts';
import { stretchesOf } from './stretches.ts';

// Each brings a library that the others have no use for.
const WRITERS: Record<DatasetFormat, () => Promise<DatasetWriter>> = {
  minari: async () => (await import('./minari.ts')).minari,
  imitation: async () => (await import('./imitation.ts')).imitation,
  rllib: async () => (await import('./rllib.ts')).rllib,
  npz: async () => (await import('./npz.ts')).npz,
  csv: async () => (await import('./csv.ts')).csv,
};

export interface DatasetJob {
  readonly format: DatasetFormat;
  readonly name: string;
  readonly spec: BehaviorSpec;
  /** Repaired demos of that spec. */
  readonly paths: readonly string[];
  readonly out: string;
}

export interface WriteJob extends DatasetJob {
  readonly profile: Profile;
  /** For a new folder. */
  readonly scratchPath: string;
}

export interface DatasetPlan {
  readonly profile: Profile;
  /** What to give the loader, below the output folder. */
  readonly entry: string;
  readonly keyFile: string;
  /** The Python that opens it. */
  readonly loader: string;
  /** Stand-ins, and what the format leaves out or reshapes. */
  readonly notes: readonly string[];
}

/** Writes nothing. Throws if the format cannot hold the dataset. */
export async function planDataset(job: DatasetJob): Promise<DatasetPlan> {
  const { format, name, spec, paths, out } = job;
  if (actionWidth(spec) === 0 || spec.sensors.length === 0) {
    throw new RetakeError(
      'format-cannot-hold',
      'A dataset needs both observations and actions, and this behaviour lacks one of them.',
      'Check its Behavior Parameters, and record again.',
    );
  }
  const writer = await WRITERS[format]();
  const forEachStretch = stretchesIn(paths);
  const profile = profileOf(spec, forEachStretch);
  const limits = writer.limits({ name, spec, profile, forEachStretch });
  const entry = writer.entry(name);
  return {
    profile,
    entry,
    keyFile: writer.keyFile(name),
    loader: writer.loader(JSON.stringify(join(out, entry))),
    notes: [...standInNotes(profile), ...scrambleNotes(spec), ...limits],
  };
}

export async function writeDataset(job: WriteJob): Promise<ScratchFile[]> {
  const writer = await WRITERS[job.format]();
  const outputs = new ScratchOutputs(job.scratchPath);
  try {
    await writer.write({ ...job, forEachStretch: stretchesIn(job.paths) }, outputs);
    return outputs.files;
  } finally {
    outputs.release();
  }
}

function stretchesIn(paths: readonly string[]): Dataset['forEachStretch'] {
  return (visit) => {
    let episodes = 0;
    for (const path of paths) {
      withFileSource(path, (source) => {
        const { plan } = surveyWritten(source);
        const recording = { spec: plan.spec, chunks: new FrameReader(source, plan) };
        for (const stretch of stretchesOf(recording, episodes)) {
          visit(stretch);
          if (stretch.end !== End.None) episodes++;
        }
      });
    }
  };
}

/** Unity writes uncompressed pictures channel fastest, whatever shape it declares. */
function scrambleNotes(spec: BehaviorSpec): string[] {
  return spec.sensors.flatMap((sensor, index) =>
    sensor.encoding === 'floats' && sensor.layout === 'chw' && imageSize(sensor)!.channels > 1
      ? `The uncompressed pictures of ${sensorLabel(spec, index)} keep the order in which ML-Agents 1.0 and later hand them to a trainer, which looks scrambled. For upright ones, export with channels last (--target 0.30).`
      : [],
  );
}
