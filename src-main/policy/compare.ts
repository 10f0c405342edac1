import { countFrames } from '../demo/episodes.ts';
import { explainAt, RetakeError } from '../demo/errors.ts';
import { withFileSource } from '../demo/file.ts';
import { FrameReader } from '../demo/frame-reader.ts';
import { End, type BehaviorSpec, type Chunk } from '../demo/model.ts';
import { actionWidth, observationWidth } from '../demo/spec.ts';
import { examine } from '../doctor/examine.ts';
import { sliceChunk } from '../demo/slice-chunk.ts';
import { misfitError, misfits, modelInput } from './inputs.ts';
import { Model, type ModelSource } from './model.ts';
import { findPeaks, type Peak } from './peaks.ts';

/** Decoded observations in one batch. */
const BATCH_VALUES = 2 ** 21;
const REPLAY_VALUES = 2 ** 23;

export interface Agreement {
  readonly steps: number;
  /** From 0 to 1: one less the mean disagreement. */
  readonly agreement: number;
  /** The mean absolute difference of continuous values, if there are any. */
  readonly continuousError?: number;
  /** The share of discrete choices that are the same, if there are any. */
  readonly sameChoices?: number;
}

/** By frame of the replay, for as many frames as there was room for. */
export interface Comparison extends Agreement {
  readonly modelActions: Float32Array;
  /** From 0 to 1: the mean, over the action, of half each continuous gap and of each other choice. */
  readonly disagreements: Float32Array;
  readonly peaks: readonly Peak[];
}

/**
 * Shows a model what the player saw, step by step, and holds its actions against theirs. Of those
 * actions, it keeps at most `keptValues` values.
 */
export async function compare(model: Model, path: string, keptValues = 0): Promise<Comparison> {
  const { survey, episodes, bookmarks } = withFileSource(path, examine);
  const { spec } = survey.plan;
  if (episodes.length === 0)
    throw new RetakeError('no-steps', 'It has no step to compare.', 'Choose another demo.');
  if (misfits(model, spec).length > 0) throw misfitError([model], spec);
  const frames = Math.min(countFrames(episodes), Math.floor(keptValues / actionWidth(spec)));
  const tally = new Tally(spec, frames);
  // A model with memory must see one step after another.
  const values = 1 + observationWidth(spec.sensors);
  const batchFrames = model.memorySize > 0 ? 1 : Math.ceil(BATCH_VALUES / values);
  let memories: Float32Array = new Float32Array(model.memorySize);
  for (const bookmark of bookmarks) {
    const chunk = withFileSource(path, (bytes) =>
      new FrameReader(bytes, survey.plan, bookmark).nextChunk()!,
    );
    for (let row = 0; row < chunk.length; row += batchFrames) {
      const batch = sliceChunk(chunk, row, Math.min(chunk.length, row + batchFrames));
      const result = await model.run(modelInput(spec, batch, memories));
      tally.add(batch, chunk.start + row, result.actions);
      memories = batch.ends[0] === End.None ? result.memories : new Float32Array(model.memorySize);
    }
  }
  return tally.comparison;
}

/** For the replay, which shows each step. */
export async function compareForReplay(source: ModelSource, path: string): Promise<Comparison> {
  const model = await Model.load(source);
  try {
    return await compare(model, path, REPLAY_VALUES);
  } catch (error) {
    throw explainAt(path, error);
  } finally {
    await model.release();
  }
}

class Tally {
  readonly #counts: BehaviorSpec['actionCounts'];
  readonly #width: number;
  readonly #columns: Pick<Comparison, 'modelActions' | 'disagreements'>;
  readonly #sums = { steps: 0, gaps: 0, otherChoices: 0, disagreement: 0 };

  constructor(spec: BehaviorSpec, frames: number) {
    this.#counts = spec.actionCounts;
    this.#width = actionWidth(spec);
    this.#columns = {
      modelActions: new Float32Array(frames * this.#width).fill(NaN),
      disagreements: new Float32Array(frames),
    };
  }

  add(batch: Chunk, firstFrame: number, actions: readonly number[][]): void {
    const width = this.#width;
    const { modelActions, disagreements } = this.#columns;
    actions.forEach((action, row) => {
      if (batch.ends[row] !== End.None) return;
      let gaps = 0;
      let otherChoices = 0;
      let disagreement = 0;
      for (let index = 0; index < width; index++) {
        const gap = Math.abs((action[index] ?? 0) - batch.actions[row * width + index]!);
        const isContinuous = index < this.#counts.continuous;
        if (isContinuous) gaps += gap;
        else otherChoices += Math.sign(gap);
        disagreement += (isContinuous ? Math.min(1, gap / 2) : Math.sign(gap)) / width;
      }
      // A NaN in the demo is the doctor's to report.
      if (Number.isNaN(disagreement)) return;
      if (firstFrame + row < disagreements.length) {
        modelActions.set(action.slice(0, width), (firstFrame + row) * width);
        disagreements[firstFrame + row] = disagreement;
      }
      this.#sums.steps++;
      this.#sums.gaps += gaps;
      this.#sums.otherChoices += otherChoices;
      this.#sums.disagreement += disagreement;
    });
  }

  get comparison(): Comparison {
    const { steps, gaps, otherChoices, disagreement } = this.#sums;
    const { continuous, discrete } = this.#counts;
    return {
      ...this.#columns,
      steps,
      agreement: 1 - disagreement / steps,
      continuousError: continuous > 0 ? gaps / steps / continuous : undefined,
      sameChoices: discrete > 0 ? 1 - otherChoices / steps / discrete : undefined,
      peaks: findPeaks(this.#columns.disagreements),
    };
  }
}
