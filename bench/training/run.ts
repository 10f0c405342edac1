import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Document } from 'yaml';
import { retake } from '../../e2e/support/cli.ts';
import { train, withDemo } from '../../e2e/support/training.ts';
import { End } from '../../src-main/demo/model.ts';
import { GAMES } from '../../src-main/sandbox/games.ts';
import { withHabits } from '../../src-main/sandbox/habits.ts';
import { recordAsUnity } from '../../src-main/sandbox/unity-recorder.ts';
import { collectBytes, readDemo } from '../../src-main/testing/episodes.ts';
import { WORK } from '../measure.ts';
import type { Arm, Case } from './cases.ts';

const SUMMARY_STEPS = 2500;
/** Long enough to judge the expert by, however short the demo is. */
const EXPERT_RECORDS = 10_000;

export type Curve = readonly { readonly step: number; readonly meanReturn: number }[];

function play({ game, hasHabits }: Case, records: number, seed: number): Uint8Array {
  const heuristic = hasHabits ? withHabits(GAMES[game], seed) : undefined;
  return collectBytes((sink) => recordAsUnity(GAMES[game], sink, { records, seed, heuristic }));
}

export function expertReturn(trial: Case): number {
  const finished = readDemo(play(trial, EXPERT_RECORDS, 0)).episodes.filter(
    ({ end }) => end !== End.CutOff,
  );
  return (
    finished.flatMap(({ frames }) => frames).reduce((sum, { reward }) => sum + reward, 0) /
    finished.length
  );
}

const folderOf = (trial: Case, arm: Arm, seed: number): string =>
  join(WORK, 'training', `${trial.id}-${arm}-${seed}`);

/** Runs are kept, so an interrupted benchmark goes on where it stopped. */
export function savedCurve(trial: Case, arm: Arm, seed: number): Curve | undefined {
  const path = join(folderOf(trial, arm, seed), 'curve.json');
  return existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as Curve) : undefined;
}

export async function runCase(trial: Case, arm: Arm, seed: number): Promise<void> {
  const folder = folderOf(trial, arm, seed);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const raw = join(folder, 'raw.demo');
  writeFileSync(raw, play(trial, trial.records, seed));
  await retake(['export', raw, '--out', folder, ...(trial.exportFlags ?? [])]);

  const adjust = (config: Document, behavior: string[]): void => {
    config.setIn([...behavior, 'summary_freq'], Math.max(SUMMARY_STEPS, trial.steps / 15));
    if (arm === 'raw') withDemo(raw)(config, behavior);
    if (arm === 'stock') useStockSettings(config, behavior);
    if (trial.hidesReward) {
      config.deleteIn([...behavior, 'reward_signals', 'extrinsic']);
      config.setIn([...behavior, 'reward_signals', 'gail', 'strength'], 1);
    }
  };
  const config = join(folder, 'config.yaml');
  const { curve } = await train({
    game: trial.game,
    config,
    folder,
    steps: trial.steps,
    seed,
    adjust,
  });
  writeFileSync(join(folder, 'curve.json'), JSON.stringify(curve));
}

/** Where Unity's imitation config for PushBlock, its example of cloning with GAIL, differs from ours. */
function useStockSettings(config: Document, behavior: string[]): void {
  const settings: [path: string, value: unknown][] = [
    ['hyperparameters.beta', 0.01],
    ['network_settings.normalize', false],
    ['network_settings.hidden_units', 256],
    ['reward_signals.gail.use_actions', false],
    ['reward_signals.gail.network_settings.normalize', false],
    ['behavioral_cloning.steps', 50_000],
    ['behavioral_cloning.num_epoch', 3],
    ['behavioral_cloning.samples_per_update', 0],
  ];
  for (const [path, value] of settings) config.setIn([...behavior, ...path.split('.')], value);
}
