import { InvalidArgumentError, type Command } from 'commander';
import type { HeadlessOptions } from '../../service/types.ts';
import { finiteNumber, portOption, wholeNumber } from './options.ts';
import { interruption, printAside } from './terminal.ts';

export interface GameFlags {
  readonly port: number;
  readonly seed: number;
  readonly behavior?: string;
  readonly param?: Map<string, number>;
  readonly player?: string;
  readonly deterministic?: boolean;
}

/** For the commands that play a running game without a window. */
export function addGameOptions(command: Command): Command {
  return command
    .addOption(portOption('the port that the game dials'))
    .option('--seed <n>', 'for the game and the random driver', wholeNumber(0), 0)
    .option('--behavior <name>', 'play only this behaviour, and let the others idle')
    .option('--param <name=value>', 'set an environment parameter; may be repeated', parameter)
    .option('--player <file>', 'start this built Unity player, and end it afterwards')
    .option('--deterministic', "take a model's likeliest action, and not a sample");
}

export function headlessOptions({
  port,
  seed,
  behavior,
  param,
  player,
}: GameFlags): HeadlessOptions {
  return {
    port,
    seed,
    behavior,
    player,
    parameters: param,
    signal: interruption(),
    onListening: (bound) =>
      printAside(
        `Waiting on port ${bound}. Press Play in Unity; the agent's Behavior Type must be Default.`,
      ),
  };
}

function parameter(text: string, earlier?: Map<string, number>): Map<string, number> {
  const [, name, value] = /^([ -~]+)=([^=]*)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Give a name in ASCII, "=" and a number.');
  return new Map(earlier).set(name, finiteNumber(value ?? ''));
}
