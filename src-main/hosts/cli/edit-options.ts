import { Option, type Command } from 'commander';
import type { Observer } from '../../service/commands/with-runner.ts';
import type { EditList, OperationName } from '../../service/types.ts';
import { explain, flagSyntax, fromFlag, OPERATIONS } from '../../service/vocabulary.ts';
import { batchObserver, ExitCode, plain } from './terminal.ts';

/** Gives a command a flag for each operation. Returns what makes a list of them, in their order. */
export function addEditOptions(command: Command): () => Promise<EditList> {
  const given: { op: OperationName; text: string }[] = [];
  command.option('--edits <file>', 'a saved edit list, applied before any edit flags');
  for (const op of Object.keys(OPERATIONS) as OperationName[]) {
    const { group, title } = OPERATIONS[op];
    const option = new Option(`--${op} <${flagSyntax(op)}>`, title.toLowerCase());
    command.addOption(
      option.helpGroup(`Edit ${group.toLowerCase()}:`).argParser((text) => {
        given.push({ op, text });
      }),
    );
  }
  return async () => {
    const { editListFrom, parseOperation } = await import('../../service/commands/edit.ts');
    const operations = given.map(({ op, text }) => {
      try {
        return parseOperation(fromFlag(op, text), `--${op} ${text}`);
      } catch (error) {
        return wrongCall(command, `${explain(error).message} It takes ${flagSyntax(op)}.`);
      }
    });
    return editListFrom(command.opts<{ edits?: string }>().edits, operations);
  };
}

export function editingObserver(edits: EditList): Observer {
  return { ...batchObserver(), editsOf: () => edits };
}

export function wrongCall(command: Command, message: string): never {
  command.error(`error: ${plain(message)}`, { exitCode: ExitCode.WrongCall });
}

export function requireDemoEnding(command: Command, out: string): void {
  if (!out.endsWith('.demo')) wrongCall(command, '--out is a file, and must end in ".demo".');
}
