import { Option, type Command } from 'commander';
import type { SavedRecording, StopRule, Target } from '../../../service/types.ts';
import { rounded, stepsInEpisodes } from '../../../service/vocabulary.ts';
import { requireDemoEnding } from '../edit-options.ts';
import { addGameOptions, headlessOptions, type GameFlags } from '../game-options.ts';
import { finiteNumber, JSON_OUTPUT, targetOption, wholeNumber } from '../options.ts';
import { failIf, plain, print, printError, printFinding, printJson } from '../terminal.ts';

interface Flags extends GameFlags {
  readonly out: string;
  readonly episodes?: number;
  readonly steps?: number;
  readonly environmentSteps?: number;
  readonly driver: string;
  readonly minReturn?: number;
  readonly continue?: string;
  readonly target?: Target;
  readonly json?: boolean;
}

export function addRecord(program: Command): void {
  const count = (flags: string, description: string): Option =>
    new Option(flags, description).argParser(wholeNumber(1));
  const command = program
    .command('record')
    .description('record a running game without a window, at full speed')
    .requiredOption('--out <file>', 'the .demo file to write')
    .addOption(
      count('--episodes <n>', 'stop after this many whole episodes').conflicts([
        'steps',
        'environmentSteps',
      ]),
    )
    .addOption(
      count('--steps <n>', "stop after this many steps, counting each agent's").conflicts(
        'environmentSteps',
      ),
    )
    .addOption(count('--environment-steps <n>', 'stop after this many steps of the whole game'))
    .option(
      '--driver <driver>',
      'what plays: "random", an .onnx model, or a run\'s folder',
      'random',
    )
    .option('--min-return <value>', 'keep only episodes with at least this return', finiteNumber)
    .option('--continue <file>', 'begin the output with the episodes of an earlier recording')
    .addOption(targetOption());
  addGameOptions(command)
    .option(...JSON_OUTPUT)
    .action(run);
}

async function run(flags: Flags, command: Command): Promise<void> {
  requireDemoEnding(command, flags.out);
  const { record } = await import('../../../service/commands/record.ts');
  const { out, driver, minReturn, target } = flags;
  const result = await record({
    ...headlessOptions(flags),
    out,
    driver,
    minReturn,
    target,
    stopRule: stopRule(flags),
    continues: flags.continue,
    isDeterministic: flags.deterministic ?? false,
  });
  if (result.error) printError(result.error);
  failIf(result.error !== undefined);
  printSaved(result, flags.json);
  if (!flags.json)
    result.findings.filter(({ severity }) => severity !== 'note').forEach(printFinding);
}

export function printSaved(saved: SavedRecording, asJson = false): void {
  failIf(saved.files.length === 0);
  if (saved.files.length === 0)
    printError('No step was recorded and kept, so no file was written.');
  if (asJson) {
    printJson(saved);
    return;
  }
  for (const { path, behavior, steps, episodes, rewardSum } of saved.files) {
    const size = stepsInEpisodes({ steps, episodes });
    print(plain(`${path}: ${behavior}, ${size}, mean return ${rounded(rewardSum / episodes)}`));
  }
  for (const note of saved.notes) print(plain(note));
}

function stopRule({ episodes, steps, environmentSteps }: Flags): StopRule | undefined {
  if (episodes) return { unit: 'episodes', count: episodes };
  if (steps) return { unit: 'steps', count: steps };
  return environmentSteps ? { unit: 'environment-steps', count: environmentSteps } : undefined;
}
