import { InvalidArgumentError, Option, type Command } from 'commander';
import type { ChoiceId, Choices, Target, WriteRequest } from '../../service/types.ts';
import { CHOICES, EDITOR_PORT, TARGETS } from '../../service/vocabulary.ts';

export const PATHS = ['<paths...>', '.demo files, or folders to search'] as const;
export const JSON_OUTPUT = ['--json', 'print one JSON document'] as const;

export interface DoctorFlags {
  readonly target?: Target;

  readonly json?: boolean;
}

export interface WriteFlags extends DoctorFlags {
  readonly out: string;
  readonly fix?: Choices;
  readonly dryRun?: boolean;
}

export function targetOption(): Option {
  return new Option('--target <release>', 'the ML-Agents release to lay images out for').choices(
    TARGETS,
  );
}

/** For the commands that read demos in order to write others. */
export function addWriteOptions(command: Command): Command {
  return command
    .addOption(targetOption())
    .addOption(fixOption())
    .option('--dry-run', 'say what would be written, and write nothing')
    .option(...JSON_OUTPUT);
}

export function writeRequest({ out, target, fix, dryRun }: WriteFlags): WriteRequest {
  return { out, target, dryRun, choices: fix };
}

function fixOption(): Option {
  const description = 'settle a finding, as "check" suggests; may be repeated';
  return new Option('--fix <code=choice>', description).argParser((text, earlier?: Choices) => {
    const [code = '', choice] = text.split('=');
    const offered = new Map<string, readonly ChoiceId[]>(Object.entries(CHOICES)).get(code);
    if (!offered)
      throw new InvalidArgumentError(`Codes with choices: ${Object.keys(CHOICES).join(', ')}.`);
    if (!offered.some((id) => id === choice)) {
      throw new InvalidArgumentError(`The choices for ${code}: ${offered.join(', ')}.`);
    }
    return { ...earlier, [code]: choice };
  });
}

export function portOption(description: string, fallback: number = EDITOR_PORT): Option {
  return new Option('--port <number>', description)
    .default(fallback)
    .argParser(wholeNumber(0, 65_535));
}

export function wholeNumber(min: number, max: number = 2 ** 31 - 1): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function finiteNumber(text: string): number {
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a number, with a dot for decimals.');
}
