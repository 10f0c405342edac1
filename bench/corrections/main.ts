// What a round of corrections is worth, against as many steps of plain demonstration.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { retake, withSandbox } from '../../e2e/support/cli.ts';
import { train } from '../../e2e/support/training.ts';
import { End } from '../../src-main/demo/model.ts';
import { GAMES } from '../../src-main/sandbox/games.ts';
import type { GameName } from '../../src-main/sandbox/names.ts';
import { recordAsUnity } from '../../src-main/sandbox/unity-recorder.ts';
import { collectBytes, readDemo, toRecording, writeDemo } from '../../src-main/testing/episodes.ts';
import { meanAndRange, printTable, WORK } from '../measure.ts';
import { recordCorrections } from './supervisor.ts';

const SEEDS = [1, 2, 3];
const TRAINING_STEPS = 8500;
const EPISODES = 300;
const CASES = [
  { game: 'maze', first: 200, added: 400 },
  { game: 'ball', first: 20, added: 60 },
] as const;

/** Counted in steps, since a terminal record is none. */
function writeExpertSteps(game: GameName, path: string, steps: number, seed: number): void {
  const played = collectBytes((sink) =>
    recordAsUnity(GAMES[game], sink, { records: 2 * steps, seed }),
  );
  const { spec, episodes } = readDemo(played);
  let left = steps;
  const kept = episodes.flatMap(({ frames, end }) => {
    const taken = Math.min(left, frames.length - 1);
    left -= taken;
    return taken === 0
      ? []
      : { frames: frames.slice(0, taken + 1), end: taken === frames.length - 1 ? end : End.CutOff };
  });
  writeFileSync(path, writeDemo(toRecording(spec, kept)));
}

/** By cloning alone, so that only the demos differ. */
async function cloneFrom(
  game: GameName,
  demos: string[],
  folder: string,
  seed: number,
): Promise<{ model: string; meanReturn: number }> {
  await retake(['export', ...demos, '--method', 'bc', '--out', folder]);
  const { model } = await train({
    game,
    config: join(folder, 'config.yaml'),
    folder,
    steps: TRAINING_STEPS,
    seed,
    adjust: (config, behavior) =>
      config.setIn([...behavior, 'reward_signals', 'extrinsic', 'strength'], 0),
  });
  const printed = await withSandbox(game, 1, [
    'evaluate',
    model,
    '--episodes',
    EPISODES,
    '--seed',
    1000,
    '--json',
  ]);
  return { model, meanReturn: (JSON.parse(printed) as { meanReturn: number }).meanReturn };
}

const rows = [
  ['Game', 'First demo', 'Steps added', 'Before', 'Plain demonstration', 'Corrections'],
];
for (const { game, first, added } of CASES) {
  const returns: [number[], number[], number[]] = [[], [], []];
  for (const seed of SEEDS) {
    const folder = join(WORK, 'corrections', `${game}-${seed}`);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    const [base, plain, corrections] = ['base', 'plain', 'corrections'].map((name) =>
      join(folder, `${name}.demo`),
    ) as [string, string, string];
    writeExpertSteps(game, base, first, seed);
    writeExpertSteps(game, plain, added, 100 + seed);
    const before = await cloneFrom(game, [base], join(folder, 'before'), seed);
    await recordCorrections(GAMES[game], {
      model: before.model,
      out: corrections,
      steps: added,
      seed: 100 + seed,
    });
    returns[0].push(before.meanReturn);
    returns[1].push((await cloneFrom(game, [base, plain], join(folder, 'plain'), seed)).meanReturn);
    returns[2].push(
      (await cloneFrom(game, [base, corrections], join(folder, 'corrected'), seed)).meanReturn,
    );
    console.error(
      game,
      seed,
      returns.map((values) => values.at(-1)),
    );
  }
  rows.push([game, `${first} steps`, String(added), ...returns.map(meanAndRange)]);
}
printTable(...rows);
