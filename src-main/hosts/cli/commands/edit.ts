import type { Command } from 'commander';
import { addEditOptions, editingObserver, wrongCall } from '../edit-options.ts';
import { addWriteOptions, PATHS, writeRequest, type WriteFlags } from '../options.ts';

export function addEdit(program: Command): void {
  const command = program
    .command('edit')
    .description('write a repaired and edited copy of each demo')
    .argument(...PATHS)
    .requiredOption('--out <folder>', 'where the copies go')
    .option('--save <file>', 'also save the edits as a list');
  const readEdits = addEditOptions(addWriteOptions(command));
  command.action(async (paths: string[], flags: WriteFlags & { save?: string }) => {
    const { out, dryRun, json, save } = flags;
    const edits = await readEdits();
    if (edits.operations.length === 0) wrongCall(command, 'Give an edit, such as --keep-best 10.');
    if (/\.demo$/i.test(out)) {
      wrongCall(
        command,
        '--out is a folder. To write one file, "retake merge" takes the same edits.',
      );
    }
    const { repair, saveEditList } = await import('../../../service/commands/edit.ts');
    const { printBatch } = await import('../batch-output.ts');
    if (save !== undefined && !dryRun) await saveEditList(save, edits);

    printBatch(await repair(paths, writeRequest(flags), editingObserver(edits)), json);
  });
}
