import { randomInt } from 'node:crypto';
import { mkdir, realpath, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { ChunkBuilder } from '../demo/chunk-builder.ts';
import type { BehaviorSpec } from '../demo/model.ts';
import { describeActions, withoutTeam } from '../demo/spec.ts';
import { demoStem } from '../demo/stem.ts';
import { layoutFor } from '../doctor/target.ts';
import type { EditList } from '../edit/edit-list.ts';
import { safeName } from '../library/paths.ts';
import type { ModelDriver } from '../policy/model-driver.ts';
import { defaultScheme, type ControlScheme } from '../record/bindings.ts';
import { idleDriver, randomDriver, type Decision } from '../record/drivers.ts';
import { Journal, JOURNAL_ENDING } from '../record/journal.ts';
import { PersonPilot } from '../record/person-pilot.ts';
import { Session } from '../record/session.ts';
import type { Entry } from '../unity/behaviors.ts';
import { buildCommand, launchPlayer, type Player } from '../unity/player.ts';
import { serveExchange, type ExchangeServer } from '../unity/server.ts';
import type { ServiceContext } from './context.ts';
import { recordingsFolder } from './library-api.ts';
import { loadModels } from './models.ts';
import type { LiveFrame, RecordingSetup, RecordingState } from './recording-state.ts';

/** Longer than any decision period, so a silence this long means that the game stands still. */
const STALL_MS = 2500;

interface LiveListener {
  readonly onFrame: (frame: LiveFrame) => void;
  readonly onChange: () => void;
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
  readonly #models: ModelDriver | undefined;
  #server: ExchangeServer | undefined;
  #player: Player | undefined;
  #hasGameExited = false;

  private constructor(
    context: ServiceContext,
    setup: RecordingSetup,
    { models, edits }: { models?: ModelDriver; edits?: EditList },
    { onFrame, onChange }: LiveListener,
  ) {
    this.#models = models;
    this.#context = context;
    this.#setup = setup;
    const { home } = context.host;
    const { target } = context.settings.value;
    const name = safeName(demoStem(setup.name));
    const seed = randomInt(2 ** 31);
    this.journal = new Journal(join(unfinishedFolder(home), `${name}-${seed}${JOURNAL_ENDING}`), {
      out: join(recordingsFolder(home), `${name}.demo`),
      continues: setup.continues,
      edits,
      layout: target && layoutFor(target),
    });
    const others = (
      {
        idle: idleDriver,
        random: randomDriver(seed),
        model: models ?? idleDriver,
        mirror: 'mirror',
      } as const
    )[setup.others];
    this.pilot = new PersonPilot(
      { ...setup, others, copilot: setup.model?.playsForMe ? models : undefined },
      {
        schemeFor: (spec) => this.#schemeFor(spec),
        onView: (entry, decision) => onFrame(toLiveFrame(entry, decision)),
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
    listener: LiveListener,
  ): Promise<LiveRecording> {
    if (setup.continues) await context.access.require(setup.continues);
    for (const folder of [unfinishedFolder, recordingsFolder]) {
      await mkdir(folder(context.host.home), { recursive: true });
    }
    const { model } = setup;
    const models = model && (await loadModels(model.path, model.isDeterministic, context.access));
    const edits = setup.continues
      ? await context.edits.read(await realpath(setup.continues))
      : undefined;
    const recording = new LiveRecording(context, setup, { models, edits }, listener);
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
    await this.#models?.release();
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

function toLiveFrame(
  { behavior: { spec, sensorMap }, record }: Entry,
  decision?: Decision,
): LiveFrame {
  const builder = new ChunkBuilder(spec, 0, 0);
  builder.addRecord(record, sensorMap.slotIndexes);
  builder.setRewards(record.reward, record.groupReward);
  builder.setByModel(decision?.isByModel ?? false);
  decision?.action.forEach((value, index) => {
    builder.setAction(index, value);
  });
  return { spec, chunk: builder.take() };
}
