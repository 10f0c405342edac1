import { explainAt } from '../../demo/errors.ts';
import { findSources } from '../../library/sources.ts';
import { compare, type Agreement } from '../../policy/compare.ts';
import { Model } from '../../policy/model.ts';
import { playHeadless, type HeadlessOptions } from '../../record/headless.ts';
import { loadModels, modelSource } from '../models.ts';

export type FileAgreement = { readonly path: string } & (Agreement | { readonly error: string });

export interface Evaluation {
  readonly episodes: number;
  readonly meanReturn: number;
  /** Why the game was sent away early. */
  readonly error?: string;
}

/** How far a model's likeliest actions agree with each demo's, and with all of them together. */
export async function compareAll(
  modelPath: string,
  paths: readonly string[],
): Promise<{ files: FileAgreement[]; steps: number; agreement: number }> {
  const model = await Model.load(modelSource(modelPath, true));
  const files: FileAgreement[] = [];
  let [steps, agreeing] = [0, 0];
  for (const source of await findSources(paths)) {
    const { path } = source;
    try {
      if (source.error) throw explainAt(path, source.error);
      const result = await compare(model, path);
      const { agreement, continuousError, sameChoices } = result;
      files.push({ path, steps: result.steps, agreement, continuousError, sameChoices });
      steps += result.steps;
      agreeing += result.steps * agreement;
    } catch (error) {
      files.push({ path, error: explainAt(path, source.error ?? error).message });
    }
  }
  return { files, steps, agreement: agreeing / steps };
}

/** A model's mean return over the first episodes that begin in a live game. */
export async function evaluate(
  modelPath: string,
  isDeterministic: boolean,
  options: HeadlessOptions,
): Promise<Evaluation> {
  const nowhere = { append: () => undefined, sync: () => undefined };
  const { session, failure } = await playHeadless(
    nowhere,
    await loadModels(modelPath, isDeterministic),
    { ...options, isSample: true },
  );
  const { episodes, episodeReturns } = session.recorder.counts;
  return { episodes, meanReturn: episodeReturns / episodes, error: failure?.message };
}
