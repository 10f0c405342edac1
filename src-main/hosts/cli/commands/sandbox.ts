import { Argument, type Command } from 'commander';
import type { GameName } from '../../../service/types.ts';
import { GAME_NAMES } from '../../../service/vocabulary.ts';
import { portOption, wholeNumber } from '../options.ts';
import { printAside } from '../terminal.ts';

const MAX_AGENTS = 4096;

interface Flags {
  readonly port: number;
  readonly agents: number;
  readonly expertDemo?: string;
  readonly records: number;
  readonly seed: number;
}

export function addSandbox(program: Command): void {
  program
    .command('sandbox')
    .description('run a built-in game that dials in as a Unity player does')
    .addArgument(new Argument('<game>').choices(GAME_NAMES))
    .addOption(portOption('the port of the recorder or trainer'))
    .option('--agents <n>', 'how many agents play at once', wholeNumber(1, MAX_AGENTS), 1)
    .option(
      '--expert-demo <file>',
      "instead, store the scripted expert's play as Unity's recorder would",
    )
    .option('--records <n>', 'the length of that demo', wholeNumber(1), 3000)
    .option('--seed <n>', 'for that demo', wholeNumber(0), 0)
    .action(async (game: GameName, { port, agents, expertDemo, records, seed }: Flags) => {
      const { playSandbox, recordExpert } = await import('../../../service/commands/sandbox.ts');
      if (expertDemo) {
        recordExpert(game, expertDemo, { records, seed });
        return;
      }
      printAside(`Waiting for a recorder or trainer on port ${port}.`);
      await playSandbox(game, port, agents);
    });
}
