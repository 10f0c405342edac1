import type { Command } from 'commander';
import type { InfoResult } from '../../../service/types.ts';
import { counted, describeActions, describeShapes, rounded } from '../../../service/vocabulary.ts';
import { JSON_OUTPUT, PATHS } from '../options.ts';
import { failIf, plain, print, printError, printHeading, printJson } from '../terminal.ts';

export function addInfo(program: Command): void {
  program
    .command('info')
    .description('show what demos hold')
    .argument(...PATHS)
    .option(...JSON_OUTPUT)
    .action(async (paths: string[], flags: { json?: boolean }) => {
      const { info } = await import('../../../service/commands/info.ts');
      const results = await info(paths);
      if (flags.json) printJson(results);
      else results.forEach(printInfo);
      failIf(results.some((result) => 'error' in result));
    });
}

function printInfo(result: InfoResult): void {
  if ('error' in result) {
    printError(`${result.path}: ${result.error}`);
    return;
  }
  printHeading(result.path);
  print(`  behavior      ${plain(result.behavior)}`);
  print(
    `  length        ${counted(result.records, 'record')}, ${counted(result.episodes, 'episode')}`,
  );
  print(`  reward sum    ${rounded(result.rewardSum)}`);
  print(`  observations  ${describeShapes(result.observations)}`);
  print(`  actions       ${describeActions(result.actions)}`);
}
