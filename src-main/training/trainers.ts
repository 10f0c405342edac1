import { commandLine } from './shell.ts';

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

/** Image encoders, each with the smallest side that it accepts. */
export const SMALLEST_IMAGE_SIDES = {
  nature_cnn: 36,
  simple: 20,
  resnet: 15,
  match3: 5,
  fully_connected: 1,
} as const;

export function trainingCommand(configPath: string, runId: string): string {
  return commandLine('mlagents-learn', configPath, `--run-id=${runId}`);
}
