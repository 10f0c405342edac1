import { Option, type Command } from 'commander';
import type { DatasetFormat, Method, Trainer } from '../../../service/types.ts';
import { DATASET_FORMATS, METHODS, TRAINERS } from '../../../service/vocabulary.ts';
import {
  DRY_RUN,
  fixOption,
  JSON_OUTPUT,
  PATHS,
  targetOption,
  type WriteFlags,
} from '../options.ts';
import { interruption, plain, print, showProgress } from '../terminal.ts';

const ML_AGENTS_ONLY = ['trainer', 'method', 'base'];

interface ExportFlags extends WriteFlags {
  readonly format: 'mlagents' | DatasetFormat;
  readonly trainer?: Trainer;
  readonly method: Method;
  readonly base?: string;
}

export function addExport(program: Command): void {
  program
    .command('export')
    .description(
      'write repaired demos and a config, ready to train, or a dataset for another trainer',
    )
    .argument(...PATHS)
    .requiredOption('--out <folder>', 'where demos/ and config.yaml go, or the datasets')
    .addOption(
      new Option('--format <format>', 'what to write')
        .choices(['mlagents', ...DATASET_FORMATS])
        .default('mlagents'),
    )
    .addOption(
      new Option(
        '--trainer <trainer>',
        'the ML-Agents trainer (default: that of --base, or ppo)',
      ).choices(TRAINERS),
    )
    .addOption(
      new Option('--method <method>', 'learn by cloning (bc), by GAIL, or by both')
        .choices(METHODS)
        .default('both'),
    )
    .option('--base <config>', 'keep the settings, comments and layout of your own config')
    .addOption(targetOption())
    .addOption(fixOption())
    .option(...DRY_RUN)
    .option(...JSON_OUTPUT)
    .action(
      async (paths: string[], { json, fix, format, ...request }: ExportFlags, command: Command) => {
        if (format !== 'mlagents') {
          const stray = ML_AGENTS_ONLY.find((name) => command.getOptionValueSource(name) === 'cli');
          if (stray) command.error(`error: --${stray} goes only with --format mlagents`);
          const { runDatasetExport } = await import('../dataset-export.ts');
          return runDatasetExport(paths, { ...request, format, choices: fix }, json);
        }
        const { exportForTraining } = await import('../../../service/commands/batches.ts');
        const { printBatch } = await import('../batch-output.ts');
        const observer = { signal: interruption(), onProgress: showProgress };
        const report = await exportForTraining(paths, { ...request, choices: fix }, observer);
        printBatch(report, json);
        if (json || request.dryRun) return;
        for (const line of report.commands) print(`Train with: ${plain(line)}`);
      },
    );
}
