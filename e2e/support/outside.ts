// What the tests use from outside the project, where it is to be had. docs/testing.md has the details.
import { join } from 'node:path';
import { ROOT, start, type RunOptions } from './cli.ts';

/** A folder of real recordings, with their manifest.tsv. */
export const CORPUS = process.env.RETAKE_CORPUS;
/** A Python environment with ML-Agents 1.1.0. */
export const TRAINER_ENV = process.env.RETAKE_TRAINER_ENV;
/** Python environments from scripts/python-env, each named after its library. */
export const MINARI_ENV = process.env.RETAKE_MINARI_ENV;
export const IMITATION_ENV = process.env.RETAKE_IMITATION_ENV;
export const RLLIB_ENV = process.env.RETAKE_RLLIB_ENV;
export const RL_GAMES_ENV = process.env.RETAKE_RL_GAMES_ENV;
/** The executable of the packaged app. */
export const ELECTRON = process.env.RETAKE_ELECTRON;

/** Runs a script of e2e/python in that environment, and parses the JSON on its last line. */
export async function python<Result>(
  script: string,
  args: (string | number)[],
  options?: RunOptions & { environment?: string },
) {
  const interpreter = join(options?.environment ?? TRAINER_ENV!, 'bin', 'python');
  const path = join(ROOT, 'e2e', 'python', script);
  const { code, stdout, stderr } = await start(interpreter, [path, ...args], options).finished;
  if (code !== 0) throw new Error(`${script} failed:\n${stderr}`);
  return JSON.parse(stdout.trim().split('\n').at(-1)!) as Result;
}
