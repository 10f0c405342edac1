import { EventEmitter, once } from 'node:events';
import type { RetakeError } from '../demo/errors.ts';
import type { BehaviorSpec } from '../demo/model.ts';
import type { Entry } from '../unity/behaviors.ts';
import type { Action } from '../unity/link.ts';
import type { EngineSettings } from '../unity/side-channels.ts';
import type { ControlScheme } from './bindings.ts';
import { Controls, type Levels } from './controls.ts';
import { allowedChoices, obeyMask, type Decision, type Driver } from './drivers.ts';
import { engineFor, Metronome, type Pace } from './pacer.ts';
import type { Seat } from './roster.ts';
import type { Pilot } from './session.ts';

const TWITCH_MS = 1200;
const TWITCH_BEAT_MS = 200;

export type Phase = 'waiting' | 'countdown' | 'playing' | 'paused' | 'limit-reached';

export interface PlayOptions {
  readonly pace: Pace;
  readonly countdownSeconds: number;
  /** What plays the other agents. `mirror` copies the person, within their behaviour. */
  readonly others: Driver | 'mirror';
  readonly savesOthers: boolean;
  /** Plays the person's own agent whenever they let go of the controls. */
  readonly copilot?: Driver;
}

export interface PlayHooks {
  schemeFor(spec: BehaviorSpec): ControlScheme;
  /** What the person's agent senses, and the last decision made for it. */
  onView(entry: Entry, decision?: Decision): void;
  /** The take of the agent with this entry is about to be played again. */
  onRetake(entry: Entry): void;
  onChange(): void;
}

/** A person at the controls of one agent. */
export class PersonPilot implements Pilot {
  /** Why the game last had to be sent away. */
  problem: RetakeError | undefined;
  /** Stays the same when Play is stopped and started again. */
  seatNumber = 1;
  pace: Pace;
  /** When the game last got a reply; absent while one is held. */
  repliedAt: number | undefined;
  readonly #options: PlayOptions;
  readonly #hooks: PlayHooks;
  readonly #controls = new Controls();
  readonly #metronome = new Metronome();
  readonly #wakes = new EventEmitter();
  #phase: Phase = 'waiting';
  #countdownEnd = 0;
  #twitchEnd = 0;
  #wantsRetake = false;
  #wantsPause = false;
  #last: { entry: Entry; decision: Decision } | undefined;

  constructor(options: PlayOptions, hooks: PlayHooks) {
    this.pace = options.pace;
    this.#options = options;
    this.#hooks = hooks;
  }

  get phase(): Phase {
    return this.#phase;
  }

  get engine(): EngineSettings {
    return engineFor(this.pace);
  }

  get countdownSeconds(): number {
    return Math.max(0, Math.ceil((this.#countdownEnd - performance.now()) / 1000));
  }

  /** Without `levels`, as when the window loses the focus, everything is let go. */
  setInput(levels: Levels | undefined): void {
    if (levels) this.#controls.update(levels);
    else this.#controls.release();
    this.#wakes.emit('wake');
  }

  setPace(pace: Pace): void {
    this.pace = pace;
    this.#wakes.emit('wake');
  }

  /** Before play has begun, it takes effect then: nobody may be at the controls. */
  pause(): void {
    this.#wantsPause = true;
    if (this.#phase === 'playing') this.#enter('paused');
  }

  /** Goes on after a pause, or after the stop rule was met. */
  resume(): void {
    this.#wantsPause = false;
    if (this.#phase !== 'paused' && this.#phase !== 'limit-reached') return;
    this.#controls.dropTaps();
    this.#enter('playing');
  }

  retake(): void {
    if (this.#phase !== 'playing' && this.#phase !== 'paused') return;
    this.#wantsRetake = true;
    this.#wantsPause = false;
    this.#enter('playing');
  }

  /** Moves to another agent, and with `twitches` shakes it so that the person can spot it. */
  takeSeat(seatNumber: number, twitches: boolean): void {
    this.seatNumber = seatNumber;
    this.#twitchEnd = twitches ? performance.now() + TWITCH_MS : 0;
    this.#wakes.emit('wake');
  }

  onConnect(): void {
    this.problem = undefined;
    this.#countdownEnd = performance.now() + 1000 * this.#options.countdownSeconds;
    this.repliedAt = performance.now();
    this.#enter(this.#options.countdownSeconds > 0 ? 'countdown' : 'playing');
  }

  onDisconnect(error: RetakeError | undefined): void {
    this.problem = error;
    this.#last = this.repliedAt = undefined;
    this.#enter('waiting');
  }

  async goesOn(): Promise<boolean> {
    this.#enter('limit-reached');
    await this.#holdWhile(() => this.#phase === 'limit-reached');
    return this.#phase === 'playing';
  }

  async decide(seats: ReadonlyMap<Entry, Seat>): Promise<ReadonlyMap<Entry, Decision> | 'reset'> {
    const deciding = [...seats.keys()].filter(({ record }) => !record.isDone);
    const own = (): Entry | undefined =>
      deciding.find((entry) => seats.get(entry)?.number === this.seatNumber);
    await this.#pace(own);
    if (this.#restarts()) return 'reset';

    const mine = own();
    const decisions = new Map<Entry, Decision>();
    if (mine) {
      const decision = await this.#decideForPerson(mine, seats);
      this.#last = { entry: mine, decision };
      this.#hooks.onView(mine, decision);
      decisions.set(mine, decision);
    }
    const { others: driver, savesOthers } = this.#options;
    const others = deciding.filter((entry) => entry !== mine);
    const actions = driver === 'mirror' ? this.#mirror(others) : await driver.act(others, seats);
    const isSaved = savesOthers && this.#phase === 'playing';
    others.forEach((entry, index) => decisions.set(entry, { action: actions[index]!, isSaved }));
    return decisions;
  }

  async #decideForPerson(entry: Entry, seats: ReadonlyMap<Entry, Seat>): Promise<Decision> {
    // The model sees every step, so that its memory is whole when the person hands back.
    const [proposal] = (await this.#options.copilot?.act([entry], seats)) ?? [];
    const scheme = this.#hooks.schemeFor(entry.behavior.spec);
    const isTouched = this.#controls.isTouched(scheme);
    const action = this.#controls.sample(entry, scheme);
    if (performance.now() < this.#twitchEnd) return { action: twitch(entry), isSaved: false };
    const isSaved = this.#phase === 'playing';
    return proposal && !isTouched
      ? { action: proposal, isSaved, isByModel: true }
      : { action, isSaved };
  }

  /** Holds the reply for a pause, for slow motion or for the person's turn, and at no other time. */
  async #pace(own: () => Entry | undefined): Promise<void> {
    const mine = own();
    if (mine && (this.pace.kind !== 'live' || this.#phase === 'paused')) {
      this.#hooks.onView(mine, this.#last?.decision);
    }
    if (mine && this.pace.kind === 'slow') await this.#metronome.wait(this.pace.decisionsPerSecond);
    const awaitsTurn = (): boolean => {
      const entry = own();
      const isTurn = entry && this.pace.kind === 'turns' && this.#phase === 'playing';
      const isExcused = this.#wantsRetake || performance.now() < this.#twitchEnd;
      return (
        !!isTurn && !isExcused && !this.#controls.hasTap(this.#hooks.schemeFor(entry.behavior.spec))
      );
    };
    await this.#holdWhile(() => this.#phase === 'paused' || awaitsTurn());
  }

  /** The game runs on through a countdown, so the first take needs a fresh start, as a retake does. */
  #restarts(): boolean {
    if (this.#phase === 'countdown' && this.countdownSeconds === 0) {
      this.#enter('playing');
      return true;
    }
    if (!this.#wantsRetake) return false;
    this.#wantsRetake = false;
    if (this.#last) this.#hooks.onRetake(this.#last.entry);
    return true;
  }

  #mirror(entries: readonly Entry[]): Action[] {
    const last = this.#last;
    return entries.map((entry) =>
      obeyMask(entry, entry.behavior === last?.entry.behavior ? last.decision.action : []),
    );
  }

  async #holdWhile(isHeld: () => boolean): Promise<void> {
    this.repliedAt = undefined;
    while (isHeld()) await once(this.#wakes, 'wake');
    this.repliedAt = performance.now();
  }

  #enter(phase: Phase): void {
    this.#phase = phase === 'playing' && this.#wantsPause ? 'paused' : phase;
    this.#wakes.emit('wake');
    this.#hooks.onChange();
  }
}

/** Swings every action back and forth. */
function twitch(entry: Entry): Action {
  const beat = Math.floor(performance.now() / TWITCH_BEAT_MS) % 2;
  return [
    ...new Array<number>(entry.behavior.spec.actions.continuous).fill(beat ? 1 : -1),
    ...allowedChoices(entry).map((allowed) => allowed[1 + beat] ?? allowed[0] ?? 0),
  ];
}
