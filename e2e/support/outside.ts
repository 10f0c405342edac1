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

const IN_OWN_NETWORK = ['unshare', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

/** Runs a script of e2e/python in that environment, and parses the JSON on its last line. */
export async function python<Result>(
  script: string,
  args: (string | number)[],
  options?: RunOptions & { environment?: string; hasOwnNetwork?: boolean },
) {
  const interpreter = join(options?.environment ?? TRAINER_ENV!, 'bin', 'python');
  const [program, ...rest] = [
    ...(options?.hasOwnNetwork ? IN_OWN_NETWORK : []),
    interpreter,
    join(ROOT, 'e2e', 'python', script),
  ];
  const { code, stdout, stderr } = await start(program, [...rest, ...args], options).finished;
  if (code !== 0) throw new Error(`${script} failed:\n${stderr}`);
  return JSON.parse(stdout.trim().split('\n').at(-1)!) as Result;
}
