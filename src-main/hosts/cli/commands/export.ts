import { Option, type Command } from 'commander';
import type { DatasetFormat, Method, Trainer } from '../../../service/types.ts';
import { DATASET_FORMATS, METHODS, TRAINERS } from '../../../service/vocabulary.ts';
import { addWriteOptions, PATHS, writeRequest, type WriteFlags } from '../options.ts';
import { batchObserver, plain, print } from '../terminal.ts';

const ML_AGENTS_ONLY = ['trainer', 'method', 'base'];

interface ExportFlags extends WriteFlags {
  readonly format: 'mlagents' | DatasetFormat;
  readonly trainer?: Trainer;
  readonly method: Method;
  readonly base?: string;
}

export function addExport(program: Command): void {
  const command = program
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
    .option('--base <config>', 'keep the settings, comments and layout of your own config');
  addWriteOptions(command).action(async (paths: string[], flags: ExportFlags) => {
    const { json, format, trainer, method, base } = flags;
    const request = writeRequest(flags);
    if (format !== 'mlagents') {
      const stray = ML_AGENTS_ONLY.find((name) => command.getOptionValueSource(name) === 'cli');
      if (stray) command.error(`error: --${stray} goes only with --format mlagents`);
      const { runDatasetExport } = await import('../dataset-export.ts');
      return runDatasetExport(paths, { ...request, format }, json);
    }
    const { exportForTraining } = await import('../../../service/commands/batches.ts');
    const { printBatch } = await import('../batch-output.ts');

    const report = await exportForTraining(
      paths,
      { ...request, trainer, method, base },
      batchObserver(),
    );
    printBatch(report, json);
    if (json || request.dryRun) return;
    for (const line of report.commands) print(`Train with: ${plain(line)}`);
  });
}
