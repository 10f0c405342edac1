import { explain, type RetakeError } from '../demo/errors.ts';
import type { Entry } from '../unity/behaviors.ts';
import { UnityLink, type Action, type GameListener, type Reply } from '../unity/link.ts';
import type { EngineSettings, SideData } from '../unity/side-channels.ts';
import type { ProtocolVersion } from '../unity/versions.ts';
import type { Decision } from './drivers.ts';
import type { Journal } from './journal.ts';
import { agentKey, Recorder } from './recorder.ts';
import { Roster, type Seat } from './roster.ts';

/** Twice a second, so that a kill loses well under one. */
const FLUSH_MS = 500;
const MAX_STATS = 256;

/** `steps` counts each agent's steps; `environment-steps` counts those taken together as one. */
export interface StopRule {
  readonly unit: 'episodes' | 'steps' | 'environment-steps';
  readonly count: number;
}

export interface SessionOptions {
  readonly seed: number;
  readonly parameters?: ReadonlyMap<string, number>;
  readonly stopRule?: StopRule;
  readonly minReturn?: number;
  /** Takes the first episodes to begin. Among many agents, the first to end are the shortest. */
  readonly isSample?: boolean;
}

/** Whoever plays: a person, or a driver at full speed. */
export interface Pilot {
  readonly engine: EngineSettings;
  /** Gets every entry of a message, and answers those that are not done. May hold the game. */
  decide(seats: ReadonlyMap<Entry, Seat>): Promise<ReadonlyMap<Entry, Decision> | 'reset'>;
  /** The stop rule is met. Resolves to whether to go on for as much again. */
  goesOn(): Promise<boolean>;
  onConnect?(): void;
  onDisconnect(error: RetakeError | undefined): void;
}

/** Joins a game, a pilot and a recorder, for as many runs of the game as there are. */
export class Session implements GameListener {
  readonly link: UnityLink;
  readonly recorder: Recorder;
  readonly stats: Map<string, number> = new Map();
  roster: Roster = new Roster();
  /** Set while a game is connected. */
  version: ProtocolVersion | undefined;
  environmentSteps = 0;
  /** The count at which the stop rule is next met. */
  limit: number;
  readonly #pilot: Pilot;
  readonly #options: SessionOptions;
  readonly #timer: NodeJS.Timeout;
  #writeError: unknown;
  #isOver = false;

  constructor(journal: Pick<Journal, 'append' | 'sync'>, pilot: Pilot, options: SessionOptions) {
    this.link = new UnityLink(this, options.seed);
    this.recorder = new Recorder(journal, options.minReturn);
    this.limit = options.stopRule?.count ?? Infinity;
    this.#pilot = pilot;
    this.#options = options;
    this.#timer = setInterval(() => {
      this.#guarded(() => {
        this.recorder.flush();
        journal.sync();
      });
    }, FLUSH_MS);
  }

  /** How far the recording is, in the stop rule's unit. */
  get progress(): number {
    const unit = this.#options.stopRule?.unit ?? 'episodes';
    if (unit === 'environment-steps') return this.environmentSteps;
    return unit === 'steps' ? this.recorder.keptSteps : this.recorder.counts.episodes;
  }

  onConnect(version: ProtocolVersion): SideData {
    this.version = version;
    this.roster = new Roster();
    this.recorder.hasStaleTerminals = version.hasOldTerminals;
    this.#pilot.onConnect?.();
    return { engine: this.#pilot.engine, parameters: this.#options.parameters };
  }

  async onStep(entries: readonly Entry[], stats: ReadonlyMap<string, number>): Promise<Reply> {
    if (this.#writeError) throw explain(this.#writeError);
    for (const [key, value] of stats) {
      if (this.stats.size < MAX_STATS || this.stats.has(key)) this.stats.set(key, value);
    }
    const { roster } = this;
    const isStale = (): boolean => this.#isOver || !this.version || roster !== this.roster;
    if (isStale()) return 'quit';
    const seats = roster.seat(entries);

    let hasStepped = false;
    for (const [index, entry] of entries.entries()) {
      if (this.recorder.observe(entry)) hasStepped = true;
      if (hasStepped && index === entries.length - 1) this.environmentSteps++;
      // The rule is tested entry by entry, since one message can complete many steps or episodes.
      if (this.progress < this.limit) continue;
      if (!(await this.#pilot.goesOn()) || isStale()) return 'quit';
      this.limit = this.progress + (this.#options.stopRule?.count ?? 0);
      if (this.#options.stopRule?.unit === 'episodes') return this.#reset('discard');
    }

    const decisions = await this.#pilot.decide(seats);
    if (isStale()) return 'quit';
    if (decisions === 'reset') return this.#reset('whole');
    const actions = new Map<Entry, Action>();
    const newest = new Map(entries.map((entry) => [agentKey(entry), entry]));
    for (const [entry, decision] of decisions) {
      actions.set(entry, decision.action);
      if (this.#options.isSample && this.recorder.wouldExceed(this.limit, entry)) continue;
      // An agent can ask for a decision and then end its episode before the message leaves.
      if (newest.get(agentKey(entry)) === entry) this.recorder.act(entry, decision);
    }
    return actions;
  }

  onDisconnect(error?: unknown): void {
    this.version = undefined;
    this.#closeTakes();
    const failure = error ?? this.#writeError;
    this.#pilot.onDisconnect(failure ? explain(failure) : undefined);
  }

  /** Ends the recording. A game that calls again is told to quit. */
  end(): void {
    this.#isOver = true;
    clearInterval(this.#timer);
    this.#closeTakes();
  }

  #reset(mode: 'discard' | 'whole'): Reply {
    this.recorder.cutOff(mode);
    this.roster.restart();
    // What was earned during a countdown is nobody's.
    if (this.recorder.recent.length === 0) this.roster.forgetReturns();
    return 'reset';
  }

  #closeTakes(): void {
    const unit = this.#options.stopRule?.unit;
    const isMet = this.progress >= this.limit;
    this.#guarded(() => {
      this.recorder.cutOff(!isMet ? 'whole' : unit === 'episodes' ? 'discard' : 'exact');
    });
  }

  /** A failed write, as on a full disk, ends the run at the game's next call. */
  #guarded(write: () => void): void {
    try {
      write();
    } catch (error) {
      this.#writeError ??= error;
    }
  }
}
