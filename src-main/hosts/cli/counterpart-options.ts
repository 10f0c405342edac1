import { Option, type Command } from 'commander';
import type { Game } from '../../service/types.ts';
import { portOption } from './options.ts';
import { interruption, printAside } from './terminal.ts';

export interface CounterpartFlags {
  readonly against?: string;
  readonly live?: boolean;
  readonly port: number;
  readonly player?: string;
}

/** For the commands that compare with a game, running or as a demo shows it. */
export function addCounterpartOptions(command: Command): Command {
  const against = new Option('--against <demo>', 'compare with the game as this demo shows it');
  const player = new Option(
    '--player <file>',
    'start this built Unity player, and compare with it',
  );
  return command
    .addOption(against.conflicts(['live', 'port', 'player']))
    .option('--live', 'wait for a running game, and compare with it')
    .addOption(portOption('the port that the game dials').implies({ live: true }))
    .addOption(player.implies({ live: true }));
}

export async function gameFrom(flags: CounterpartFlags): Promise<Game | undefined> {
  if (!flags.live) return flags.against;
  const { liveGame } = await import('../../service/commands/preflight.ts');
  return liveGame({
    port: flags.port,
    player: flags.player,
    signal: interruption(),
    onListening: (port) => printAside(`Waiting on port ${port}. Press Play in Unity.`),
  });
}
