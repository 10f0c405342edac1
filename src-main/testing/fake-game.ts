// A game that says exactly what a test tells it to, wired to a link without a network.
import { encodeBrain } from '../demo/brain.ts';
import { proto } from '../demo/messages.ts';
import type { ActionSpec } from '../demo/model.ts';
import { groupBy } from '../demo/group-by.ts';
import { EXCHANGE, type Message } from '../unity/exchange.ts';
import type { ExchangeHandler } from '../unity/server.ts';

export interface Said extends proto.AgentInfoProto.$Properties {
  readonly behavior?: string;
  /** The agent's one observation value. */
  readonly sees: number;
}

export class FakeGame {
  readonly #link: ExchangeHandler;
  readonly #actions: ActionSpec;
  readonly #declared = new Set<string>();
  readonly peer: number;

  constructor(
    link: ExchangeHandler,
    actions: ActionSpec = { continuous: 1, branches: [] },
    peer = 1,
  ) {
    this.#link = link;
    this.#actions = actions;
    this.peer = peer;
  }

  /** Returns the reply that starts the game, or the refusal. */
  async connect(communicationVersion = '1.5.0'): Promise<Message> {
    const greeting = await this.#call({ rlInitializationOutput: { communicationVersion } });
    return greeting.unityInput ? this.#call() : greeting;
  }

  step(entries: readonly Said[], sideChannel?: Uint8Array): Promise<Message> {
    const nameOf = ({ behavior }: Said): string => behavior ?? 'Walker?team=0';
    const lists = groupBy(entries, nameOf).map(
      (list) => [nameOf(list[0]!), { value: list.map(encodeEntry) }] as const,
    );
    const fresh = lists
      .map(([name]) => name)
      .filter((name) => this.#declared.size < this.#declared.add(name).size);
    const brainParameters = fresh.map((name) =>
      encodeBrain({ name, actions: this.#actions, actionNames: [] }),
    );
    return this.#call({
      rlOutput: { agentInfos: Object.fromEntries(lists), sideChannel },
      rlInitializationOutput: fresh.length > 0 ? { brainParameters } : undefined,
    });
  }

  async #call(unityOutput?: proto.UnityOutputProto.$Properties): Promise<Message> {
    const overWire = (message: Message): Message =>
      EXCHANGE.requestDeserialize(EXCHANGE.requestSerialize(message));
    return overWire(
      await this.#link.exchange(overWire({ header: { status: 200 }, unityOutput }), this.peer),
    );
  }
}

function encodeEntry({ sees, ...info }: Said): Uint8Array {
  return proto.AgentInfoProto.encode({
    observations: [{ shape: [1], floatData: { data: [sees] } }],
    ...info,
  }).finish();
}

/** The actions of a reply for one behaviour, continuous values first. */
export function actionsIn(reply: Message, behavior = 'Walker?team=0'): number[][] {
  const actions = reply.unityInput?.rlInput?.agentActions?.[behavior]?.value ?? [];
  return actions.map(({ continuousActions, discreteActions }) => [
    ...(continuousActions ?? []),
    ...(discreteActions ?? []),
  ]);
}
