#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { explain } from '../../service/vocabulary.ts';
import { addCheck } from './commands/check.ts';
import { addCompare } from './commands/compare.ts';
import { addEdit } from './commands/edit.ts';
import { addEvaluate } from './commands/evaluate.ts';
import { addExport } from './commands/export.ts';
import { addImport } from './commands/import.ts';
import { addInfo } from './commands/info.ts';
import { addMatch } from './commands/match.ts';
import { addMerge } from './commands/merge.ts';
import { addPreflight } from './commands/preflight.ts';
import { addRecord } from './commands/record.ts';
import { addRecover } from './commands/recover.ts';
import { addRepair } from './commands/repair.ts';
import { addSandbox } from './commands/sandbox.ts';
import { addServe } from './commands/serve.ts';
import { addSplit } from './commands/split.ts';
import { ExitCode, printError } from './terminal.ts';

// Each command imports its part of the service only when it runs, which keeps start-up short.
const COMMANDS = [
  addInfo,
  addCheck,
  addRepair,
  addEdit,
  addMerge,
  addSplit,
  addExport,
  addImport,
  addPreflight,
  addMatch,
  addRecord,
  addRecover,
  addCompare,
  addEvaluate,
  addSandbox,
  addServe,
];

const program = new Command('retake')
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError('(add --help for usage)')
  .exitOverride();
for (const add of COMMANDS) add(program);

// A reader such as `head` may stop listening; the work itself goes on.
process.stdout.on('error', () => undefined);

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? ExitCode.Fine : ExitCode.WrongCall;
  } else {
    printError(explain(error).message);
    process.exitCode = ExitCode.Failed;
  }
});
