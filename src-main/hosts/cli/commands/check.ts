import type { Command } from 'commander';
import { counted, hasError } from '../../../service/vocabulary.ts';
import { JSON_OUTPUT, PATHS, targetOption, type DoctorFlags } from '../options.ts';
import { failIf, print, printFinding, printHeading, printJson, showProgress } from '../terminal.ts';

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('find what would stop or spoil training')
    .argument(...PATHS)
    .addOption(targetOption())
    .option(...JSON_OUTPUT)
    .action(async (paths: string[], { target, json }: DoctorFlags) => {
      const { check } = await import('../../../service/commands/check.ts');
      const reports = await check(paths, { target }, { onProgress: showProgress });
      const failures = reports.filter(({ findings }) => hasError(findings)).length;
      failIf(failures > 0);
      if (json) {
        printJson(reports.map(({ path, findings }) => ({ path, findings })));
        return;
      }
      for (const { path, findings } of reports) {
        printHeading(path);
        findings.forEach(printFinding);
        if (findings.length === 0) print('  nothing to report');
      }
      print(`${counted(reports.length, 'file')} checked, ${failures} with an error.`);
    });
}
