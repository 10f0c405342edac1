import { InvalidArgumentError, type Command } from 'commander';
import type { ColumnMap, ImportReport, ImportRequest } from '../../../service/types.ts';
import { COLUMN_ROLES, listed, stepsInEpisodes } from '../../../service/vocabulary.ts';
import { JSON_OUTPUT, targetOption, wholeNumber } from '../options.ts';
import { interruption, plain, print, printJson } from '../terminal.ts';

export function addImport(program: Command): void {
  program
    .command('import')
    .description('make a .demo of play that was logged outside Unity')
    .argument('<path>', 'a .csv, .tsv, .jsonl or .npz file, or the folder of a Minari dataset')
    .requiredOption('--out <file>', 'the .demo to write')
    .option('--behavior <name>', "the behaviour's name in Unity (default: that of the data)")
    .option(
      '--map <role=columns>',
      `say which columns hold what, as in observation=x,y,ray*; may be repeated. Roles: ${COLUMN_ROLES.join(', ')}`,
      addToMap,
    )
    .option('--branches <sizes>', 'the sizes of the discrete branches, as in 3,2', (text) =>
      text.split(',').map((size) => wholeNumber(1)(size.trim())),
    )
    .option('--decimal-comma', 'read 0,5 as a half')
    .option('--reward-on-arrival', "a row's reward and flags came with its observation")
    .addOption(targetOption())
    .option(...JSON_OUTPUT)
    .action(async (path: string, { json, ...request }: ImportRequest & { json?: boolean }) => {
      const { importTable } = await import('../../../service/commands/datasets.ts');
      const report = await importTable(path, request, { signal: interruption() });
      if (json) printJson(report);
      else for (const line of inWords(report)) print(plain(line));
    });
}

function addToMap(text: string, earlier: ColumnMap = {}): ColumnMap {
  const [, name, columns] = /^([^=]*)=(.+)$/.exec(text) ?? [];
  const role = COLUMN_ROLES.find((known) => known === name);
  if (!role || !columns) {
    throw new InvalidArgumentError(`Give ROLE=COLUMNS. The roles: ${COLUMN_ROLES.join(', ')}.`);
  }
  return { ...earlier, [role]: [...(earlier[role] ?? []), ...columns.split(',')] };
}

function inWords({
  out,
  status,
  specInWords,
  steps,
  episodes,
  columns,
  notes,
}: ImportReport): string[] {
  return [
    ...Object.entries(columns).map(([role, names]) => `${role}: ${listed(names)}`),
    ...notes,
    specInWords,
    `${out}: ${stepsInEpisodes({ steps, episodes })}, ${status}.`,
  ];
}
