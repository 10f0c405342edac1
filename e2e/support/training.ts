import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseDocument, type Document } from 'yaml';
import { CLI, start } from './cli.ts';
import { TRAINER_ENV } from './outside.ts';

export interface TrainingRun {
  game: string;
  config: string;
  /** Gets the config as it is run, and the results. */
  folder: string;
  steps: number;
  seed: number;
  agents?: number;
  /** Changes the config, given the path of its first behaviour. */
  adjust?: (config: Document, behavior: string[]) => void;
}

const SCRIPT = `
"$1" "$2" sandbox "$3" --agents "$4" & game=$!
trap 'kill $game 2>/dev/null' EXIT
"$5" run.yaml --run-id run --seed "$6"`;

/** Trains the real `mlagents-learn` on a sandbox game, and returns its mean returns over time. */
export async function train({
  game,
  config,
  folder,
  steps,
  seed,
  agents = 16,
  adjust,
}: TrainingRun) {
  const document = parseDocument(readFileSync(config, 'utf8'));
  const [name] = Object.keys((document.toJS() as { behaviors: object }).behaviors);
  const behavior = ['behaviors', name!];
  document.setIn([...behavior, 'max_steps'], steps);
  adjust?.(document, behavior);
  writeFileSync(join(folder, 'run.yaml'), document.toString());

  const trainer = join(TRAINER_ENV!, 'bin', 'mlagents-learn');
  const args = ['-c', SCRIPT, 'train', process.execPath, CLI, game, agents, trainer, seed];
  const { code, stdout, stderr } = await start('bash', args, {
    isIsolated: true,
    cwd: folder,
    env: { OMP_NUM_THREADS: '1' },
  }).finished;
  if (code !== 0) throw new Error(`mlagents-learn failed:\n${stdout}\n${stderr}`);
  const curve = [...stdout.matchAll(/Step: (\d+)\..*?Mean Reward: (-?\d+\.\d+)/g)].map(
    ([, step, mean]) => ({
      step: Number(step),
      meanReturn: Number(mean),
    }),
  );
  return { curve, model: join(folder, 'results', 'run', `${name}.onnx`) };
}

/** Points every `demo_path` of a behaviour at another file. */
export function withDemo(path: string) {
  return (config: Document, behavior: string[]) => {
    for (const section of [['behavioral_cloning'], ['reward_signals', 'gail']]) {
      if (config.hasIn([...behavior, ...section]))
        config.setIn([...behavior, ...section, 'demo_path'], path);
    }
  };
}
