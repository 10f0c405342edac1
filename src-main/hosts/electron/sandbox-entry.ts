// The utility process that runs a sandbox game.
import { playSandbox } from '../../service/commands/sandbox.ts';
import type { GameName } from '../../service/types.ts';

const [game, port, agents] = process.argv.slice(-3);
void playSandbox(game as GameName, Number(port), Number(agents)).finally(() => process.exit());
