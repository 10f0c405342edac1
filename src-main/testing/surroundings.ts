import { jobs } from '../library/jobs.ts';
import type { Surroundings } from '../training/preflight/surroundings.ts';

/** For a config whose trainer starts in `folder`. */
export function surroundingsIn(folder: string, more: Partial<Surroundings> = {}): Surroundings {
  return {
    workingFolder: folder,
    allows: () => Promise.resolve(true),
    checkDemos: (paths) => Promise.resolve(paths.map((path) => jobs.check({ path, options: {} }))),
    ...more,
  };
}
