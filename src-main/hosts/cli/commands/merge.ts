import type { Command } from 'commander';
import { stepsInEpisodes } from '../../../service/vocabulary.ts';
import { addEditOptions, editingObserver, requireDemoEnding } from '../edit-options.ts';
import { addWriteOptions, PATHS, writeRequest, type WriteFlags } from '../options.ts';
import { failIf, plain, print } from '../terminal.ts';

interface MergeFlags extends WriteFlags {
  readonly like?: string;
  readonly remap?: boolean;
  readonly pad?: boolean;
}

export function addMerge(program: Command): void {
  const command = program
    .command('merge')
    .description('join demos into one repaired file')
    .argument(...PATHS)
    .requiredOption('--out <file>', 'the merged .demo')
    .option('--like <demo>', 'the source whose spec to take (default: the spec of most steps)')
    .option('--remap', 'convert sources of another spec, where that invents nothing')
    .option('--pad', 'as --remap, and fill what a source never recorded with zeros');
  const readEdits = addEditOptions(addWriteOptions(command));
  command.action(async (paths: string[], flags: MergeFlags) => {
    const { out, like, remap, pad, json } = flags;
    requireDemoEnding(command, out);
    const observer = editingObserver(await readEdits());
    const { merge } = await import('../../../service/commands/edit.ts');
    const { printBatch } = await import('../batch-output.ts');
    const request = { ...writeRequest(flags), like, remap, pad };
    const report = await merge(paths, request, observer);
    printBatch(report, json);
    failIf(!report.merged);
    if (json || !report.merged) return;

    print(`${plain(out)}: ${stepsInEpisodes(report.merged)}.`);
  });
}
