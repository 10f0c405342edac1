import { randomInt } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { ChunkBuilder } from '../demo/chunk-builder.ts';
import type { BehaviorSpec, Chunk } from '../demo/model.ts';
import { describeActions, withoutTeam } from '../demo/spec.ts';
import type { Finding } from '../doctor/finding.ts';
import { layoutFor } from '../doctor/target.ts';
import { demoStem, safeName } from '../library/paths.ts';
import { defaultScheme, type ControlScheme } from '../record/bindings.ts';
import { idleDriver, randomDriver } from '../record/drivers.ts';
import { Journal, JOURNAL_ENDING } from '../record/journal.ts';
import type { Pace } from '../record/pacer.ts';
import { PersonPilot, type Phase } from '../record/person-pilot.ts';
import type { FinishedTake } from '../record/recorder.ts';
import type { Returns } from '../record/roster.ts';
import { Session, type StopRule } from '../record/session.ts';
import type { GameName } from '../sandbox/names.ts';
import type { Entry } from '../unity/behaviors.ts';
import type { Action } from '../unity/link.ts';
import { buildCommand, launchPlayer, type Player } from '../unity/player.ts';
import { serveExchange, type ExchangeServer } from '../unity/server.ts';
import type { ServiceContext } from './context.ts';
import { recordingsFolder } from './library-api.ts';

/** Longer than any decision period, so a silence this long means that the game stands still. */
const STALL_MS = 2500;

export type GameSource =
  | { readonly kind: 'sandbox'; readonly game: GameName }
  | { readonly kind: 'editor'; readonly port: number }
  | { readonly kind: 'build'; readonly path: string };

export interface RecordingSetup {
  readonly source: GameSource;
  readonly name: string;
  readonly pace: Pace;
  readonly countdownSeconds: number;
  readonly others: 'idle' | 'mirror' | 'random';
  readonly savesOthers: boolean;
  readonly stopRule?: StopRule;
  readonly minReturn?: number;
  readonly parameters?: readonly (readonly [name: string, value: number])[];
  /** The path of an earlier recording to go on with. */
  readonly continues?: string;
}

export interface RecordingState {
  readonly setup: RecordingSetup;
  readonly phase: Phase;
  readonly port: number;
  readonly pace: Pace;
  readonly countdownSeconds: number;
  readonly protocol?: string;
  readonly problem?: string;
  /** Connected, yet silent. */
  readonly isStalled: boolean;
  readonly hasGameExited: boolean;
  readonly steps: number;
  readonly episodes: number;
  readonly progress: number;
  readonly limit?: number;
  readonly takes: readonly FinishedTake[];
  readonly seatNumber: number;
  readonly seats: readonly {
    readonly number: number;
    readonly behavior: string;
    readonly episodeReturn: number;
    readonly totalReturn: number;
  }[];
  readonly returns: Returns;
  /** Of the person's agent. */
  readonly spec?: BehaviorSpec;
  readonly scheme?: ControlScheme;
  readonly stats: readonly (readonly [name: string, value: number])[];
  readonly findings: readonly Finding[];
}

/** What the person's agent senses now, as a chunk of one frame. */
export interface LiveFrame {
  readonly spec: BehaviorSpec;
  readonly chunk: Chunk;
}

export function unfinishedFolder(home: string): string {
  return join(home, 'unfinished');
}

/** Schemes are kept apart by actions too, because most projects call their behaviour "My Behavior". */
export function schemeKey({ name, actions }: BehaviorSpec): string {
  return `${withoutTeam(name)}: ${describeActions(actions)}`;
}

/** A person recording one game: the server, the game's process if Retake started it, and the journal. */
export class LiveRecording {
  readonly pilot: PersonPilot;
  readonly session: Session;
  readonly journal: Journal;
  readonly #context: ServiceContext;
  readonly #setup: RecordingSetup;
  #server: ExchangeServer | undefined;
  #player: Player | undefined;
  #hasGameExited = false;

  private constructor(
    context: ServiceContext,
    setup: RecordingSetup,
    onFrame: (frame: LiveFrame) => void,
    onChange: () => void,
  ) {
    this.#context = context;
    this.#setup = setup;
    const { home } = context.host;
    const { target } = context.settings.value;
    const name = safeName(demoStem(setup.name));
    const seed = randomInt(2 ** 31);
    this.journal = new Journal(join(unfinishedFolder(home), `${name}-${seed}${JOURNAL_ENDING}`), {
      out: join(recordingsFolder(home), `${name}.demo`),
      continues: setup.continues,
      layout: target && layoutFor(target),
    });
    const others = ({ idle: idleDriver, random: randomDriver(seed), mirror: 'mirror' } as const)[
      setup.others
    ];
    this.pilot = new PersonPilot(
      { ...setup, others },
      {
        schemeFor: (spec) => this.#schemeFor(spec),
        onView: (entry, action) => {
          onFrame(toLiveFrame(entry, action));
        },
        onRetake: (entry) => {
          this.session.recorder.discardTake(entry);
        },
        onChange,
      },
    );
    this.session = new Session(this.journal, this.pilot, {
      ...setup,
      seed,
      parameters: new Map(setup.parameters),
    });
  }

  static async start(
    context: ServiceContext,
    setup: RecordingSetup,
    onFrame: (frame: LiveFrame) => void,
    onChange: () => void,
  ): Promise<LiveRecording> {
    if (setup.continues) await context.access.require(setup.continues);
    for (const folder of [unfinishedFolder, recordingsFolder]) {
      await mkdir(folder(context.host.home), { recursive: true });
    }
    const recording = new LiveRecording(context, setup, onFrame, onChange);
    try {
      await recording.#connect();
      return recording;
    } catch (error) {
      await recording.end();
      await rm(recording.journal.path);
      throw error;
    }
  }

  get state(): RecordingState {
    const { pilot, session } = this;
    const { recorder, roster } = session;
    const spec = roster.seats[pilot.seatNumber - 1]?.behavior.spec;
    return {
      ...recorder.counts,
      setup: this.#setup,
      phase: pilot.phase,
      port: this.#server?.port ?? 0,
      pace: pilot.pace,
      countdownSeconds: pilot.countdownSeconds,
      protocol: session.version?.name,
      problem: pilot.problem?.message,
      isStalled: performance.now() - (pilot.repliedAt ?? Infinity) > STALL_MS,
      hasGameExited: this.#hasGameExited,
      progress: session.progress,
      limit: this.#setup.stopRule && session.limit,
      takes: recorder.recent,
      seatNumber: pilot.seatNumber,
      seats: roster.seats.map(({ number, behavior, episodeReturn, totalReturn }) => {
        return { number, behavior: behavior.spec.name, episodeReturn, totalReturn };
      }),
      returns: roster.returns,
      spec,
      scheme: spec && this.#schemeFor(spec),
      stats: [...session.stats],
      findings: recorder.doctor.findings(),
    };
  }

  /** Sends the game away, frees the port and closes the journal, which is then ready to save. */
  async end(): Promise<void> {
    this.session.end();
    this.pilot.onDisconnect(undefined);
    await this.#server?.close();
    await this.#player?.end();
    this.journal.close();
  }

  async #connect(): Promise<void> {
    const { source } = this.#setup;
    const { host, access } = this.#context;
    // A game that Retake starts is told its port, so a trainer on the usual one does not matter.
    this.#server = await serveExchange(
      source.kind === 'editor' ? source.port : 0,
      this.session.link,
    );
    const { port } = this.#server;
    if (source.kind === 'sandbox') this.#player = await host.launchSandbox(source.game, port, 1);
    if (source.kind === 'build') {
      this.#player = await launchPlayer(
        await buildCommand(await access.require(source.path), port),
      );
    }
    void this.#player?.exited.then(() => (this.#hasGameExited = true));
  }

  #schemeFor(spec: BehaviorSpec): ControlScheme {
    return this.#context.settings.value.controls[schemeKey(spec)] ?? defaultScheme(spec);
  }
}

function toLiveFrame({ behavior: { spec, sensorMap }, record }: Entry, action: Action): LiveFrame {
  const builder = new ChunkBuilder(spec, 0, 0);
  builder.addRecord(record, sensorMap.slotIndexes);
  builder.setRewards(record.reward, record.groupReward);
  action.forEach((value, index) => {
    builder.setAction(index, value);
  });
  return { spec, chunk: builder.take() };
}
