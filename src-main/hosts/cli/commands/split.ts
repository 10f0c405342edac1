import { InvalidArgumentError, Option, type Command } from 'commander';
import type { SplitRule } from '../../../service/types.ts';
import { counted } from '../../../service/vocabulary.ts';
import { addEditOptions, editingObserver, wrongCall } from '../edit-options.ts';
import {
  addWriteOptions,
  finiteNumber,
  PATHS,
  wholeNumber,
  writeRequest,
  type WriteFlags,
} from '../options.ts';
import { plain, print } from '../terminal.ts';

interface SplitFlags extends WriteFlags {
  readonly validation?: number;
  readonly seed: number;
  readonly parts?: number;
  readonly episodes?: number;
}

export function addSplit(program: Command): void {
  const command = program
    .command('split')
    .description('divide demos by episode, into parts or into train and validation sets')
    .argument(...PATHS)
    .requiredOption('--out <folder>', 'where the parts go')
    .addOption(
      new Option('--validation <share>', 'hold out this share of the episodes, such as 0.2')
        .argParser(share)
        .conflicts(['parts', 'episodes']),
    )
    .option('--seed <number>', 'decides which episodes are held out', wholeNumber(0), 0)
    .addOption(
      new Option('--parts <count>', 'make this many files of each demo')
        .argParser(wholeNumber(1))
        .conflicts('episodes'),
    )
    .option('--episodes <count>', 'put this many episodes in each file', wholeNumber(1));
  const readEdits = addEditOptions(addWriteOptions(command));
  command.action(async (paths: string[], flags: SplitFlags) => {
    const { json } = flags;
    const rule = ruleOf(flags) ?? wrongCall(command, 'Give --validation, --parts or --episodes.');
    const observer = editingObserver(await readEdits());
    const { split } = await import('../../../service/commands/edit.ts');
    const { printBatch } = await import('../batch-output.ts');
    const report = await split(paths, { ...writeRequest(flags), rule }, observer);
    printBatch(report, json);
    for (const { name, episodes, steps } of json ? [] : report.parts) {
      const size = steps === undefined ? '' : `${counted(steps, 'step')} in `;
      print(`${plain(name)}: ${size}${counted(episodes, 'episode')}.`);
    }
  });
}

function share(text: string): number {
  const value = finiteNumber(text);
  if (value > 0 && value < 1) return value;
  throw new InvalidArgumentError('Give a share between 0 and 1, such as 0.2.');
}

function ruleOf({ validation, seed, parts, episodes }: SplitFlags): SplitRule | undefined {
  if (validation) return { validation, seed };
  if (parts) return { parts };
  return episodes ? { episodes } : undefined;
}
