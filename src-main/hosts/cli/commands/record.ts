import { InvalidArgumentError, Option, type Command } from 'commander';
import type { SavedRecording, StopRule, Target } from '../../../service/types.ts';
import { counted, rounded } from '../../../service/vocabulary.ts';
import { finiteNumber, JSON_OUTPUT, portOption, targetOption, wholeNumber } from '../options.ts';
import {
  failIf,
  interruption,
  plain,
  print,
  printAside,
  printError,
  printFinding,
  printJson,
} from '../terminal.ts';

interface Flags {
  readonly out: string;
  readonly port: number;
  readonly episodes?: number;
  readonly steps?: number;
  readonly environmentSteps?: number;
  readonly driver: string;
  readonly seed: number;
  readonly behavior?: string;
  readonly minReturn?: number;
  readonly param?: Map<string, number>;
  readonly player?: string;
  readonly continue?: string;
  readonly target?: Target;
  readonly json?: boolean;
}

export function addRecord(program: Command): void {
  const count = (flags: string, description: string): Option =>
    new Option(flags, description).argParser(wholeNumber(1));
  program
    .command('record')
    .description('record a running game without a window, at full speed')
    .requiredOption('--out <file>', 'the .demo file to write')
    .addOption(portOption('the port that the game dials', 5004))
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
    .addOption(new Option('--driver <driver>', 'what plays').choices(['random']).default('random'))
    .option('--seed <n>', 'for the game and the driver', wholeNumber(0), 0)
    .option('--behavior <name>', 'save only this behaviour')
    .option('--min-return <value>', 'keep only episodes with at least this return', finiteNumber)
    .option('--param <name=value>', 'set an environment parameter; may be repeated', parameter)
    .option('--player <file>', 'start this built Unity player, and end it afterwards')
    .option('--continue <file>', 'begin the output with the episodes of an earlier recording')
    .addOption(targetOption())
    .option(...JSON_OUTPUT)
    .action(run);
}

async function run(flags: Flags): Promise<void> {
  const { record } = await import('../../../service/commands/record.ts');
  const request = {
    ...flags,
    stopRule: stopRule(flags),
    parameters: flags.param,
    continues: flags.continue,
  };
  const result = await record(request, interruption(), (port) => {
    printAside(
      `Waiting on port ${port}. Press Play in Unity; the agent's Behavior Type must be Default.`,
    );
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
    const size = `${counted(steps, 'step')} in ${counted(episodes, 'episode')}`;
    print(plain(`${path}: ${behavior}, ${size}, mean return ${rounded(rewardSum / episodes)}`));
  }
  for (const note of saved.notes) print(plain(note));
}

function stopRule({ episodes, steps, environmentSteps }: Flags): StopRule | undefined {
  if (episodes) return { unit: 'episodes', count: episodes };
  if (steps) return { unit: 'steps', count: steps };
  return environmentSteps ? { unit: 'environment-steps', count: environmentSteps } : undefined;
}

function parameter(text: string, earlier?: Map<string, number>): Map<string, number> {
  const [, name, value] = /^([ -~]+)=([^=]*)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Give a name in ASCII, "=" and a number.');
  return new Map(earlier).set(name, finiteNumber(value ?? ''));
}
