import type { Command } from 'commander';
import { addCounterpartOptions, gameFrom, type CounterpartFlags } from '../counterpart-options.ts';
import { JSON_OUTPUT, PATHS } from '../options.ts';
import { failIf, printJson } from '../terminal.ts';

export function addMatch(program: Command): void {
  const command = program
    .command('match')
    .description('set demos beside a game or another demo, with the remap that makes them fit')
    .argument(...PATHS);
  addCounterpartOptions(command)
    .option(...JSON_OUTPUT)
    .action(async (paths: string[], flags: CounterpartFlags & { json?: boolean }) => {
      const game = (await gameFrom(flags)) ?? command.error('error: give --live or --against');
      const { withPreflight } = await import('../../../service/commands/preflight.ts');
      const report = await withPreflight(undefined, (preflight) => preflight.match(paths, game));
      const { matches, unreadable } = report;
      failIf(unreadable.length > 0 || matches.some(({ verdict }) => verdict !== 'fits'));
      if (flags.json) printJson(report);
      else (await import('../match-output.ts')).printMatches(report);
    });
}
