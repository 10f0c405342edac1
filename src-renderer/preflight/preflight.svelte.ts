import type {
  BehaviorSpec,
  CheckedConfig,
  DemoMatch,
  Game,
  MatchReport,
  Override,
  PreflightRequest,
} from '#service';
import { EDITOR_PORT } from '#vocabulary';
import { service } from '../app/connection.ts';
import { Task } from '../app/task.svelte.ts';
import { Editor } from '../edit/editor.svelte.ts';

export type GameKind = 'none' | 'live' | 'demo';

export interface Outcome {
  readonly config?: CheckedConfig | undefined;
  readonly match?: MatchReport | undefined;
  /** What the config was judged with, and so what its fixes are made with. */
  readonly request: PreflightRequest;
  /** The fixes that went into the config, if it was just saved. */
  readonly applied: readonly string[];
}

/** The form and its last result. It outlasts the screen, for a look at a demo in between. */
class Preflight {
  config = $state('');
  demo = $state('');
  gameKind = $state<GameKind>('none');
  gameDemo = $state('');
  port = $state(EDITOR_PORT);
  /** One `key=value` a line. */
  overrides = $state('');
  agents = $state<number | null>(null);
  workingFolder = $state('');
  /** What the running game showed, so that checking again needs no second Play. */
  behaviors = $state.raw<readonly BehaviorSpec[]>();

  outcome = $state.raw<Outcome>();
  #isWaiting = $state(false);
  readonly #task = new Task<void>();

  get activity(): 'waiting' | 'checking' | undefined {
    if (!this.#task.isRunning) return undefined;
    return this.#isWaiting ? 'waiting' : 'checking';
  }

  get problem(): string | undefined {
    return this.#task.problem;
  }

  get hasSubject(): boolean {
    return this.config.trim() !== '' || (this.demo.trim() !== '' && this.gameKind !== 'none');
  }

  check(): Promise<void> {
    return this.#task.run(() => this.#check([]));
  }

  /** Goes on with the copy, since that is what will be trained with. */
  saveFixed({ path }: CheckedConfig, request: PreflightRequest, out: string): Promise<void> {
    return this.#task.run(async () => {
      const { applied } = await service.saveFixedConfig(path, request, out);
      this.config = out;
      await this.#check(applied);
    });
  }

  adoptRemap({ paths, operations }: DemoMatch): Promise<void> {
    return this.#task.run(async () => {
      for (const path of paths) {
        const editor = Editor.of(path);
        await editor.load();
        for (const operation of operations)
          if (!(await editor.add(operation))) throw new Error(editor.refusal);
      }
      await this.#check([]);
    });
  }

  async #check(applied: readonly string[]): Promise<void> {
    const [config, demo] = [this.config, this.demo || undefined];
    const overrides = overridesIn(this.overrides);
    const game = await this.#game();
    if (this.gameKind === 'live' && !game) return;
    const request = {
      demo,
      game,
      overrides,
      agents: this.agents ?? undefined,
      workingFolder: this.workingFolder || undefined,
    };
    this.outcome = undefined;
    this.outcome = {
      request,
      applied,
      config: config ? await service.checkConfig(config, request) : undefined,
      match: demo && game ? await service.matchDemos(demo, game) : undefined,
    };
  }

  async #game(): Promise<Game | undefined> {
    if (this.gameKind !== 'live') return this.gameKind === 'demo' ? this.gameDemo : undefined;
    if (!this.behaviors) {
      this.#isWaiting = true;
      this.behaviors = await service.probeGame(this.port).finally(() => (this.#isWaiting = false));
    }
    return this.behaviors;
  }
}

export const preflight = new Preflight();

function overridesIn(text: string): Override[] {
  return text.split('\n').flatMap((line) => {
    const [, key, value = ''] = /^([^=]+)=(.*)$/.exec(line) ?? [];
    if (key) return { key: key.trim(), value: value.trim() };
    if (line.trim() === '') return [];
    throw new Error(`The override "${line}" needs a key, "=" and a value.`);
  });
}
