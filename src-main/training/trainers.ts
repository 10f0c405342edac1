export const TRAINERS = ['ppo', 'poca', 'sac'] as const;
export type Trainer = (typeof TRAINERS)[number];

/** How a config learns from demos: by cloning them, by GAIL, or by both. */
export const METHODS = ['both', 'bc', 'gail'] as const;
export type Method = (typeof METHODS)[number];

/**
 * PPO and POCA divide the policy's output by 3 before the game gets it, yet clone that output from
 * the demo as it stands. Stored times 3, a full stick is played as a full stick.
 */
export function actionScaleFor(trainer: Trainer): number {
  return trainer === 'sac' ? 1 : 3;
}

/** A line to paste into this system's shell. `runId` must need no quoting. */
export function trainingCommand(configPath: string, runId: string): string {
  const quoted =
    process.platform === 'win32' ? `"${configPath}"` : `'${configPath.replaceAll("'", "'\\''")}'`;
  return `mlagents-learn ${/^[\w./-]+$/.test(configPath) ? configPath : quoted} --run-id=${runId}`;
}
