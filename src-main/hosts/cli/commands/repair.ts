import type { Command } from 'commander';
import { addWriteOptions, PATHS, writeRequest, type WriteFlags } from '../options.ts';
import { batchObserver } from '../terminal.ts';

export function addRepair(program: Command): void {
  const command = program
    .command('repair')
    .description('write a current, aligned copy of each demo, and a report')
    .argument(...PATHS)
    .requiredOption('--out <folder>', 'where the copies go');
  addWriteOptions(command).action(async (paths: string[], flags: WriteFlags) => {
    const { repair } = await import('../../../service/commands/batches.ts');
    const { printBatch } = await import('../batch-output.ts');

    printBatch(await repair(paths, writeRequest(flags), batchObserver()), flags.json);
  });
}
