import { InvalidArgumentError, type Command } from 'commander';
import type { ConfigReport, FixReport, Override, Target } from '../../../service/types.ts';
import { counted, hasError } from '../../../service/vocabulary.ts';
import { addCounterpartOptions, gameFrom, type CounterpartFlags } from '../counterpart-options.ts';
import { JSON_OUTPUT, targetOption, wholeNumber } from '../options.ts';
import { failIf, plain, print, printConfigFinding, printHeading, printJson } from '../terminal.ts';

interface Flags extends CounterpartFlags {
  readonly demo?: string;
  readonly set?: Override[];
  readonly agents?: number;
  readonly target?: Target;
  readonly fix?: boolean;
  readonly out?: string;
  readonly json?: boolean;
}

type Outcome = ConfigReport & { readonly fixed?: FixReport };

export function addPreflight(program: Command): void {
  const command = program
    .command('preflight')
    .description('find what would stop or spoil a run, from the folder where you will start it')
    .argument('<configs...>', 'YAML for ML-Agents, rl_games, IsaacGymEnvs or Isaac Lab')
    .option('--demo <path>', 'a .demo file, or a folder to search, that you mean to train on')
    .option('--set <key=value>', 'check with this value instead; may be repeated', override)
    .option('--agents <n>', 'for rl_games: the agents in each environment', wholeNumber(1))
    .addOption(targetOption())
    .option('--fix', 'write a copy with every fix made, keeping comments and layout')
    .option('--out <file>', 'where that copy goes');
  addCounterpartOptions(command)
    .option(...JSON_OUTPUT)
    .action(run);
}

async function run(configs: string[], flags: Flags, command: Command): Promise<void> {
  const { demo, agents, out } = flags;
  if (!flags.fix !== (out === undefined)) command.error('error: --fix and --out go together');
  if (flags.fix && configs.length > 1) command.error('error: --fix takes one config');
  const { withPreflight } = await import('../../../service/commands/preflight.ts');
  const game = await gameFrom(flags);
  const request = {
    demo,
    agents,
    game,
    overrides: flags.set,
    companions: configs,
    workingFolder: process.cwd(),
  };
  const outcomes = await withPreflight(flags.target, async (preflight) => {
    const done: Outcome[] = [];
    for (const config of configs) {
      const report = await preflight.check(config, request);
      const isHopeless =
        hasError(report.findings) && !report.findings.some(({ fixable }) => fixable);
      const isWritten = out !== undefined && !isHopeless;
      done.push(
        isWritten ? { ...report, fixed: await preflight.fix(config, request, out) } : report,
      );
    }
    return done;
  });
  const failures = outcomes.filter((outcome) =>
    hasError((outcome.fixed ?? outcome).findings),
  ).length;
  failIf(failures > 0);
  if (flags.json) {
    printJson(outcomes);
    return;
  }
  outcomes.forEach(printOutcome);
  if (out === undefined)
    print(`${counted(outcomes.length, 'config')} checked, ${failures} with an error.`);
  else if (!outcomes[0]!.fixed) print('No finding has a fix in this file, so nothing was written.');
}

function printOutcome({ path, findings, fixed }: Outcome): void {
  const report = fixed ?? { path, findings };
  printHeading(fixed ? `${fixed.path}, written from ${path}` : path);
  for (const label of fixed?.applied ?? []) print(`  fixed: ${plain(label)}`);
  report.findings.forEach(printConfigFinding);
  if (report.findings.length === 0) print(`  nothing ${fixed ? 'left ' : ''}to report`);
}

function override(text: string, earlier: Override[] = []): Override[] {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (key === undefined) throw new InvalidArgumentError('Give a key, "=" and a value.');
  return [...earlier, { key, value: value! }];
}
