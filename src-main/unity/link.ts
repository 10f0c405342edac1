import { proto } from '../demo/messages.ts';
import { actionWidth } from '../demo/spec.ts';
import { BehaviorRegistry, type Entry } from './behaviors.ts';
import { CAPABILITIES, COMMUNICATION_VERSION, Status, type Message } from './exchange.ts';
import type { ExchangeHandler } from './server.ts';
import { decodeSideData, encodeSideData, type SideData } from './side-channels.ts';
import { protocolVersion, tooOld, type ProtocolVersion } from './versions.ts';

/** Continuous values, then discrete ones. */
export type Action = readonly number[];

/** An action for each entry that is not done, or an order for the whole game. */
export type Reply = ReadonlyMap<Entry, Action> | 'reset' | 'quit';

/** The trainer's side of a run of a game, free of the protocol's versions. */
export interface GameListener {
  /** Returns the settings to start with. */
  onConnect(version: ProtocolVersion): SideData;
  /** The game is frozen until this resolves. */
  onStep(entries: readonly Entry[], stats: ReadonlyMap<string, number>): Promise<Reply>;
  /** The game stopped or crashed, or with `error` had to be sent away. */
  onDisconnect(error?: unknown): void;
}

interface Run {
  readonly peer: number;
  readonly version: ProtocolVersion;
  readonly behaviors: BehaviorRegistry;
}

const STOP: Message = { header: { status: Status.Stop } };
const NO_STATS = new Map<string, number>();

/** Speaks the protocol to one game at a time. A new handshake replaces the run before it. */
export class UnityLink implements ExchangeHandler {
  readonly #listener: GameListener;
  readonly #seed: number;
  #run: Run | undefined;
  #outbox: SideData = {};

  constructor(listener: GameListener, seed: number) {
    this.#listener = listener;
    this.#seed = seed;
  }

  /** Goes out with the next reply. */
  send(data: SideData): void {
    this.#outbox = { ...this.#outbox, ...data };
  }

  async exchange({ header, unityOutput }: Message, peer: number): Promise<Message> {
    const introduction = unityOutput?.rlInitializationOutput;
    const isHandshake = introduction?.communicationVersion && !unityOutput?.rlOutput;
    const run = this.#run;
    try {
      if (isHandshake) return this.#greet(introduction, peer);
      if (run?.peer !== peer) return STOP;
      if (header?.status !== Status.GoOn) return this.#end();
      for (const brain of introduction?.brainParameters ?? []) run.behaviors.declare(brain);
      const output = unityOutput?.rlOutput;
      return output
        ? await this.#step(run, output)
        : this.#reply(run, { command: proto.CommandProto.RESET });
    } catch (error) {
      this.#run = undefined;
      this.#listener.onDisconnect(error);
      return STOP;
    }
  }

  onOldestProtocol(): void {
    if (!this.#run) this.#listener.onDisconnect(tooOld('0.10 or before'));
  }

  onClose(peer: number): void {
    if (this.#run?.peer === peer) this.#end();
  }

  #greet(introduction: proto.UnityRLInitializationOutputProto.$Properties, peer: number): Message {
    this.#end();
    const version = protocolVersion(
      introduction.communicationVersion ?? '',
      introduction.packageVersion ?? '',
    );
    this.#run = { peer, version, behaviors: new BehaviorRegistry(version.imageLayout) };
    this.#outbox = this.#listener.onConnect(version);
    const rlInitializationInput = {
      seed: this.#seed,
      communicationVersion: version.hasOldTerminals ? version.name : COMMUNICATION_VERSION,
      packageVersion: 'retake',
      capabilities: CAPABILITIES,
      numAreas: 1,
    };
    return { header: { status: Status.GoOn }, unityInput: { rlInitializationInput } };
  }

  async #step(run: Run, output: proto.UnityRLOutputProto.$Properties): Promise<Message> {
    const entries = Object.entries(output.agentInfos ?? {}).flatMap(([name, { value }]) =>
      (value ?? []).map((bytes) => run.behaviors.parseEntry(name, bytes)),
    );
    const { sideChannel } = output;
    const hasStats = sideChannel?.length && run.version.channels === 'current';
    const stats = hasStats ? decodeSideData(sideChannel).stats : NO_STATS;
    const reply = await this.#listener.onStep(entries, stats);
    if (run !== this.#run) return STOP;
    if (reply === 'quit') return this.#end();
    if (reply === 'reset') return this.#reply(run, { command: proto.CommandProto.RESET });

    // Actions carry no id: Unity matches them to its entries by position.
    const actions = new Map<string, { value: proto.AgentActionProto.$Properties[] }>();
    for (const entry of entries) {
      if (entry.record.isDone && !run.version.hasOldTerminals) continue;
      const { spec } = entry.behavior;
      const values = reply.get(entry) ?? new Array<number>(actionWidth(spec)).fill(0);
      if (!actions.has(spec.name)) actions.set(spec.name, { value: [] });
      actions.get(spec.name)!.value.push({
        vectorActions: [...values],
        continuousActions: values.slice(0, spec.actions.continuous),
        discreteActions: values.slice(spec.actions.continuous),
      });
    }
    return this.#reply(run, { agentActions: Object.fromEntries(actions) });
  }

  #reply(run: Run, input: proto.UnityRLInputProto.$Properties): Message {
    const hasMail = Object.keys(this.#outbox).length > 0;
    const sideChannel = hasMail ? encodeSideData(this.#outbox, run.version.channels) : undefined;
    this.#outbox = {};
    return { header: { status: Status.GoOn }, unityInput: { rlInput: { ...input, sideChannel } } };
  }

  #end(): Message {
    if (this.#run) {
      this.#run = undefined;
      this.#listener.onDisconnect();
    }
    return STOP;
  }
}
