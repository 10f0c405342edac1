import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, credentials } from '@grpc/grpc-js';
import { encodeBrain } from '../demo/brain.ts';
import { proto } from '../demo/messages.ts';
import { groupBy } from '../demo/group-by.ts';
import {
  CAPABILITIES,
  CHANNEL_OPTIONS,
  COMMUNICATION_VERSION,
  EXCHANGE,
  Status,
} from '../unity/exchange.ts';
import { decodeSideData, encodeSideData, type EngineSettings } from '../unity/side-channels.ts';
import { Academy, type Report } from './academy.ts';
import { STEP_SECONDS, type Game } from './game.ts';

const HOST = '127.0.0.1';
const RETRY_MS = 50;
/** Unity's maximum time step: it catches up no more than this after it was held. */
const MAX_LAG_MS = 333;

type Call = (
  output?: proto.UnityOutputProto.$Properties,
) => Promise<proto.UnityInputProto.$Properties | undefined>;

/** Waits for the port to open, then plays as a Unity player does until the trainer ends it. */
export async function runPlayer(game: Game, port: number, agentCount: number): Promise<void> {
  await portToOpen(port);
  const client = new Client(`${HOST}:${port}`, credentials.createInsecure(), {
    ...CHANNEL_OPTIONS,
    'grpc.enable_http_proxy': 0,
    'grpc.enable_retries': 0,
  });
  const call: Call = (unityOutput) =>
    new Promise((resolve) => {
      const { path, requestSerialize, responseDeserialize } = EXCHANGE;
      const message = { header: { status: Status.GoOn }, unityOutput };
      // Like Unity, it takes a failed call as the order to quit.
      client.makeUnaryRequest(path, requestSerialize, responseDeserialize, message, (_, reply) => {
        resolve(reply?.header?.status === Status.GoOn ? (reply.unityInput ?? {}) : undefined);
      });
    });
  try {
    const greeting = await call({
      rlInitializationOutput: {
        name: 'AcademySingleton',
        communicationVersion: COMMUNICATION_VERSION,
        packageVersion: '3.0.0',
        capabilities: CAPABILITIES,
      },
    });
    const first = greeting && (await call());
    if (!first) return;
    const academy = new Academy(game, agentCount, greeting.rlInitializationInput?.seed ?? 0);
    await new Player(academy, call).run(first.rlInput ?? {});
  } finally {
    client.close();
  }
}

class Player {
  readonly #academy: Academy;
  readonly #call: Call;
  readonly #declared = new Set<string>();
  /** Until it is told otherwise it runs as fast as it can. */
  #engine: EngineSettings = { timeScale: 1, captureFrameRate: 60 };
  #due = 0;

  constructor(academy: Academy, call: Call) {
    this.#academy = academy;
    this.#call = call;
  }

  async run(first: proto.UnityRLInputProto.$Properties): Promise<void> {
    this.#readSideChannels(first);
    this.#academy.reset();
    for (;;) {
      const reports = this.#academy.collect();
      if (reports.length > 0 && !(await this.#exchange(reports))) return;
      this.#academy.advance();
      if (this.#engine.captureFrameRate === 0) await this.#keepTime();
    }
  }

  /** Returns whether to go on. */
  async #exchange(reports: readonly Report[]): Promise<boolean> {
    const lists = groupBy(reports, ({ agent }) => agent.behaviorName).map(
      (list) => [list[0]!.agent.behaviorName, list] as const,
    );
    const reply = await this.#call(this.#output(lists));
    const input = reply?.rlInput ?? {};
    if (!reply || input.command === proto.CommandProto.QUIT) return false;
    this.#readSideChannels(input);
    if (input.command === proto.CommandProto.RESET) {
      this.#academy.reset();
      return true;
    }
    const { continuous, branches } = this.#academy.game.actions;
    for (const [name, list] of lists) {
      const actions = input.agentActions?.[name]?.value ?? [];
      list
        .filter(({ info }) => !info.done)
        .forEach(({ agent }, index) => {
          // Unity uses zeros for whatever the reply leaves out.
          const { continuousActions, discreteActions } = actions[index] ?? {};
          agent.action = [
            ...Array.from({ length: continuous }, (_, value) => continuousActions?.[value] ?? 0),
            ...branches.map((_, branch) => discreteActions?.[branch] ?? 0),
          ];
        });
    }
    return true;
  }

  #output(
    lists: readonly (readonly [string, readonly Report[]])[],
  ): proto.UnityOutputProto.$Properties {
    const { game, stats } = this.#academy;
    const fresh = lists.map(([name]) => name).filter((name) => !this.#declared.has(name));
    for (const name of fresh) this.#declared.add(name);
    const brainParameters = fresh.map((name) => ({
      ...encodeBrain({ name, actions: game.actions, actionNames: [] }),
      isTraining: true,
    }));
    const agentInfos = Object.fromEntries(
      lists.map(([name, list]) => [
        name,
        { value: list.map(({ info }) => proto.AgentInfoProto.encode(info).finish()) },
      ]),
    );
    const sideChannel = stats.size > 0 ? encodeSideData({ stats }, 'current') : undefined;
    stats.clear();
    return {
      rlOutput: { agentInfos, sideChannel },
      rlInitializationOutput: fresh.length > 0 ? { brainParameters } : undefined,
    };
  }

  #readSideChannels({ sideChannel }: proto.UnityRLInputProto.$Properties): void {
    if (!sideChannel?.length) return;
    const { engine, parameters } = decodeSideData(sideChannel);
    this.#engine = { ...this.#engine, ...engine };
    for (const [name, value] of parameters) this.#academy.parameters.set(name, value);
  }

  async #keepTime(): Promise<void> {
    const now = performance.now();
    const start = this.#due === 0 ? now : Math.max(this.#due, now - MAX_LAG_MS);
    this.#due = start + (1000 * STEP_SECONDS) / Math.max(1, this.#engine.timeScale);
    if (this.#due > now) await sleep(this.#due - now);
  }
}

export async function portToOpen(port: number): Promise<void> {
  for (;;) {
    const socket = connect(port, HOST);
    const isOpen = await once(socket, 'connect').then(
      () => true,
      () => false,
    );
    socket.destroy();
    if (isOpen) return;
    await sleep(RETRY_MS);
  }
}
