import type { GameInfo, GameName, Pace, RecordingSetup, StopRule } from '#service';
import { EDITOR_PORT } from '#vocabulary';
import { app } from '../app/app.svelte.ts';

const COUNTDOWN_SECONDS = 3;

/** What the set-up screen holds. It outlives the screen, so the next recording starts the same. */
class SetupForm {
  source = $state<'sandbox' | 'editor' | 'build'>('sandbox');
  game = $state<GameName>('ball');
  port = $state(EDITOR_PORT);
  playerPath = $state('');
  name = $state('');
  hasCountdown = $state(true);
  isTurnBased = $state(false);
  others = $state<RecordingSetup['others']>('idle');
  modelPlaysForMe = $state(false);
  isDeterministic = $state(false);
  savesOthers = $state(false);
  stopUnit = $state<StopRule['unit'] | ''>('');
  stopCount = $state(10);
  minReturn = $state<number | null>(null);
  parameters = $state('');

  get usesModel(): boolean {
    return this.modelPlaysForMe || this.others === 'model';
  }

  /** A game that waited for a press at each turn would never let the model play. */
  get #turnPace(): Pace {
    return this.modelPlaysForMe ? { kind: 'slow', decisionsPerSecond: 2.5 } : { kind: 'turns' };
  }

  /** Throws if the parameters cannot be read. */
  toSetup(games: readonly GameInfo[], name: string, continues?: string): RecordingSetup {
    const sources = {
      sandbox: { kind: 'sandbox', game: this.game },
      editor: { kind: 'editor', port: this.port },
      build: { kind: 'build', path: this.playerPath },
    } as const;
    const isTurnBased =
      this.source === 'sandbox'
        ? games.find((game) => game.name === this.game)?.isTurnBased
        : this.isTurnBased;
    return {
      source: sources[this.source],
      name,
      pace: isTurnBased ? this.#turnPace : { kind: 'live' },
      countdownSeconds: this.hasCountdown && !isTurnBased ? COUNTDOWN_SECONDS : 0,
      others: this.others,
      model: this.usesModel
        ? {
            path: app.modelPath,
            isDeterministic: this.isDeterministic,
            playsForMe: this.modelPlaysForMe,
          }
        : undefined,
      savesOthers: this.savesOthers,
      stopRule: this.stopUnit ? { unit: this.stopUnit, count: this.stopCount } : undefined,
      minReturn: this.minReturn ?? undefined,
      parameters: parseParameters(this.parameters),
      continues,
    };
  }
}

function parseParameters(text: string): [string, number][] {
  return text
    .split(';')
    .filter((part) => part.trim())
    .map((part) => {
      const [, name, value] = /^\s*([ -~]+?)\s*[=:]\s*(\S+)\s*$/.exec(part) ?? [];
      if (name && Number.isFinite(Number(value))) return [name, Number(value)];
      throw new Error(
        `"${part.trim()}" is not a parameter. Write them as "gravity=9.81; mass=2", with a dot for decimals.`,
      );
    });
}

export const form = new SetupForm();
