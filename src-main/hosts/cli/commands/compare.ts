import type { Command } from 'commander';
import { counted, percent, rounded } from '../../../service/vocabulary.ts';
import { JSON_OUTPUT, PATHS } from '../options.ts';
import { failIf, plain, print, printError, printJson } from '../terminal.ts';

export function addCompare(program: Command): void {
  program
    .command('compare')
    .description("measure how far a trained model's actions agree with demos")
    .argument('<model>', 'an .onnx file from mlagents-learn')
    .argument(...PATHS)
    .option(...JSON_OUTPUT)
    .action(async (model: string, paths: string[], flags: { json?: boolean }) => {
      const { compareAll } = await import('../../../service/commands/policy.ts');
      const report = await compareAll(model, paths);
      failIf(report.files.some((file) => 'error' in file));
      if (flags.json) {
        printJson(report);
        return;
      }
      for (const file of report.files) {
        if ('error' in file) {
          printError(file.error);
          continue;
        }
        const { path, steps, agreement, continuousError, sameChoices } = file;
        const parts = [
          `${percent(agreement)} agreement over ${counted(steps, 'step')}`,
          continuousError !== undefined && `continuous values ${rounded(continuousError)} apart`,
          sameChoices !== undefined && `${percent(sameChoices)} of choices the same`,
        ];
        print(`${plain(path)}: ${parts.filter(Boolean).join(', ')}`);
      }
      if (report.steps > 0)
        print(`In all: ${percent(report.agreement)} over ${counted(report.steps, 'step')}.`);
    });
}
