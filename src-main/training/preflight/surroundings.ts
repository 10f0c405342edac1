import { stat } from 'node:fs/promises';
import type { BehaviorSpec } from '../../demo/model.ts';
import type { FileReport } from '../../library/report.ts';
import type { Override } from './overrides.ts';

/** All that a config is judged with, beside its own text. */
export interface Surroundings {
  /** Where the trainer will be started, if that is known. */
  readonly workingFolder?: string | undefined;
  /** A file or a folder of demos that the person means to train on. */
  readonly demo?: string | undefined;
  /** The behaviours of the game that it will train. */
  readonly environment?: readonly BehaviorSpec[] | undefined;
  readonly overrides?: readonly Override[] | undefined;
  /** For rl_games: agents in each environment. */
  readonly agents?: number | undefined;
  /** Other configs that were named with it, among which a task or train file may find its partner. */
  readonly companions?: readonly string[];
  /** Whether Retake may look at a path that a config names. */
  allows(path: string): Promise<boolean>;
  checkDemos(paths: readonly string[]): Promise<FileReport[]>;
}

export type PathKind = 'file' | 'folder' | 'missing' | 'off-limits';

export async function kindOf(path: string, surroundings: Surroundings): Promise<PathKind> {
  if (!(await surroundings.allows(path))) return 'off-limits';
  const stats = await stat(path).catch(() => undefined);
  return stats ? (stats.isDirectory() ? 'folder' : 'file') : 'missing';
}
