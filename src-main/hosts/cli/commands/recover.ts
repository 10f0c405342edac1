import type { Command } from 'commander';
import { JSON_OUTPUT } from '../options.ts';
import { printSaved } from './record.ts';

export function addRecover(program: Command): void {
  program
    .command('recover')
    .description('save a recording that a crash or a full disk left unfinished')
    .argument('<journal>', 'its .retake-journal file')
    .option('--out <file>', 'where to save it, if not where it was meant to go')
    .option(...JSON_OUTPUT)
    .action(async (journal: string, { out, json }: { out?: string; json?: boolean }) => {
      const { recover } = await import('../../../service/commands/record.ts');
      printSaved(recover(journal, out), json);
    });
}
