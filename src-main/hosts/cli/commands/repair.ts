import type { Command } from 'commander';
import {
  DRY_RUN,
  fixOption,
  JSON_OUTPUT,
  PATHS,
  targetOption,
  type WriteFlags,
} from '../options.ts';
import { interruption, showProgress } from '../terminal.ts';

export function addRepair(program: Command): void {
  program
    .command('repair')
    .description('write a current, aligned copy of each demo, and a report')
    .argument(...PATHS)
    .requiredOption('--out <folder>', 'where the copies go')
    .addOption(targetOption())
    .addOption(fixOption())
    .option(...DRY_RUN)
    .option(...JSON_OUTPUT)
    .action(async (paths: string[], { json, fix, ...request }: WriteFlags) => {
      const { repair } = await import('../../../service/commands/batches.ts');
      const { printBatch } = await import('../batch-output.ts');
      const observer = { signal: interruption(), onProgress: showProgress };
      printBatch(await repair(paths, { ...request, choices: fix }, observer), json);
    });
}
