import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { markdownTable } from 'markdown-table';
import { CLI, start, type Finished } from '../e2e/support/cli.ts';
import { TRAINER_ENV } from '../e2e/support/outside.ts';

/** Inputs and outputs of the benchmarks. Inputs are kept between runs. */
export const WORK = join(import.meta.dirname, '.work');
mkdirSync(WORK, { recursive: true });

/** A run longer than this is not repeated, to keep the whole within the hour. */
const LONG_SECONDS = 20;

export type Command = readonly (string | number)[];

export interface Cost {
  readonly seconds: number;
  readonly megabytes: number;
}

export const retakeCommand = (...args: Command): Command => [process.execPath, CLI, ...args];

export function pythonCommand(script: string, ...args: Command): Command {
  if (!TRAINER_ENV) throw new Error('Set RETAKE_TRAINER_ENV; docs/testing.md says how.');
  return [join(TRAINER_ENV, 'bin', 'python'), join(import.meta.dirname, 'python', script), ...args];
}

/** The time and peak memory of a whole process. Needs GNU time. */
export async function costOf(command: Command, exitCodes = [0]): Promise<Cost & Finished> {
  const report = join(WORK, 'peak-memory.txt');
  const began = performance.now();
  // With extra certificates Node takes twice as long to start, which would flatter the ratios.
  const env = { NODE_EXTRA_CA_CERTS: '' };
  const finished = await start('time', ['--quiet', '-f', '%M', '-o', report, ...command], { env })
    .finished;
  const seconds = (performance.now() - began) / 1000;
  if (!exitCodes.includes(finished.code ?? -1))
    throw new Error(`${command.join(' ')} failed:\n${finished.stderr}`);
  return { ...finished, seconds, megabytes: Number(readFileSync(report, 'utf8')) / 1024 };
}

/**
 * Each command's run of median time. They take turns, so that a slow spell of the machine falls on
 * all alike. `prepare` runs untimed before each.
 */
export async function medianCosts<const Commands extends readonly Command[]>(
  commands: Commands,
  runs = 3,
  prepare?: () => unknown,
): Promise<{ [Index in keyof Commands]: Cost }> {
  const costs = commands.map((): Cost[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, own] of costs.entries()) {
      if (own.some(({ seconds }) => seconds > LONG_SECONDS)) continue;
      await prepare?.();
      own.push(await costOf(commands[index]!));
    }
  }
  const medians = costs.map(
    (own) => own.sort((a, b) => a.seconds - b.seconds)[Math.floor(own.length / 2)]!,
  );
  return medians as { [Index in keyof Commands]: Cost };
}

export function quantile(values: readonly number[], share: number): number {
  return [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))]!;
}

export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

export function meanAndRange(values: readonly number[]): string {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return `${mean(values).toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`;
}

const FIGURE = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });
export const figure = (value: number, unit = ''): string => `${FIGURE.format(value)}${unit}`;

export function printTable(...rows: readonly (readonly string[])[]): void {
  console.log(`\n${markdownTable(rows)}\n`);
}
