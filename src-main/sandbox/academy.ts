import { randomLcg } from 'd3-random';
import { encode as encodePng } from 'fast-png';
import type { proto } from '../demo/messages.ts';
import type { Sensor } from '../demo/model.ts';
import { declareSensor } from '../demo/record-encoder.ts';
import { imageSize } from '../demo/spec.ts';
import type { AgentHandle, AgentScript, Arena, Game, Observations, World } from './game.ts';

/** What an agent has queued for the trainer. */
export interface Report {
  readonly agent: Agent;
  readonly observations: Observations;
  readonly info: proto.AgentInfoProto.$Properties;
  /** The action in force when it was queued, which is what Unity's recorder stores. */
  readonly storedAction: readonly number[];
}

export class Agent implements AgentHandle {
  action: readonly number[];
  isEnabled = true;
  readonly behaviorName: string;
  readonly script: AgentScript;
  readonly #academy: Academy;
  readonly #groupId: number;
  readonly #noAction: readonly number[];
  #id: number;
  #reward = 0;
  #groupReward = 0;
  #mask: boolean[] = [];
  #hasEndedUnheard = false;

  constructor(academy: Academy, script: AgentScript, groupId: number) {
    const { behaviorName, actions } = academy.game;
    this.behaviorName = `${behaviorName}?team=${script.team ?? 0}`;
    this.script = script;
    this.#academy = academy;
    this.#groupId = groupId;
    this.#id = academy.drawId();
    this.#noAction = new Array<number>(actions.continuous + actions.branches.length).fill(0);
    this.action = this.#noAction;
  }

  addReward(reward: number): void {
    this.#reward += reward;
  }

  addGroupReward(reward: number): void {
    this.#groupReward += reward;
  }

  endEpisode(isInterrupted = false): void {
    this.#reportEnd(isInterrupted);
    this.restart();
  }

  setEnabled(isEnabled: boolean): void {
    if (isEnabled === this.isEnabled) return;
    this.isEnabled = isEnabled;
    if (isEnabled) {
      this.#id = this.#academy.drawId();
      this.#hasEndedUnheard = false;
      this.restart();
    } else {
      this.#reportEnd(false);
    }
  }

  restart(): void {
    this.action = this.#noAction;
    this.script.beginEpisode();
  }

  requestDecision(): void {
    this.#mask = this.script.mask?.() ?? [];
    this.#hasEndedUnheard = false;
    this.#report({});
  }

  /** Of several ends between two decisions, Unity reports only the first. */
  #reportEnd(maxStepReached: boolean): void {
    if (!this.#hasEndedUnheard) this.#report({ done: true, maxStepReached });
    this.#hasEndedUnheard = true;
  }

  #report(flags: proto.AgentInfoProto.$Properties): void {
    const observations = this.script.observe();
    const info = {
      ...flags,
      id: this.#id,
      reward: this.#reward,
      groupId: this.#groupId,
      groupReward: this.#groupReward,
      actionMask: this.#mask,
      observations: this.#academy.game.sensors.map((sensor, index) =>
        observation(sensor, observations[index]!),
      ),
    };
    this.#reward = this.#groupReward = 0;
    this.#academy.queue.push({ agent: this, observations, info, storedAction: this.action });
  }
}

/** Steps a game's arenas in the order in which Unity steps a scene. */
export class Academy {
  readonly game: Game;
  readonly agents: Agent[] = [];
  readonly parameters: Map<string, number> = new Map();
  readonly stats: Map<string, number> = new Map();
  queue: Report[] = [];
  readonly #arenas: Arena[];
  #steps = 0;
  #nextId = 0;

  constructor(game: Game, agentCount: number, seed: number) {
    this.game = game;
    // Near seeds give this generator near first values, so they are spread.
    const random = randomLcg(Math.imul(seed + 1, 0x9e3779b1) >>> 0);
    const arenaCount = Math.ceil(agentCount / game.agentsPerArena);
    this.#arenas = Array.from({ length: arenaCount }, (_, arena) => {
      const world: World = {
        random: (low, high) => low + random() * (high - low),
        parameter: (name, fallback) => this.parameters.get(name) ?? fallback,
        reportStat: (name, value) => this.stats.set(name, value),
        addAgent: (script) => {
          const groupId = script.group ? arena * game.agentsPerArena + script.group : 0;
          const agent = new Agent(this, script, groupId);
          this.agents.push(agent);
          return agent;
        },
      };
      return game.createArena(world);
    });
  }

  drawId(): number {
    return this.#nextId++;
  }

  /** Restarts every agent, and reports no episode end for it. */
  reset(): void {
    this.#steps = 0;
    for (const arena of this.#arenas) arena.reset?.();
    for (const agent of this.agents) if (agent.isEnabled) agent.restart();
  }

  /** The first half of a step: the ends queued since the last, then the decisions that are due. */
  collect(): Report[] {
    const phase = this.#steps % this.game.decisionPeriod;
    for (const agent of this.agents) {
      if (agent.isEnabled && phase === (agent.script.decisionOffset ?? 0)) agent.requestDecision();
    }
    return this.queue.splice(0);
  }

  /** The second half: agents act. */
  advance(): void {
    this.#steps++;
    for (const arena of this.#arenas) arena.step();
  }
}

function observation(
  sensor: Sensor,
  values: readonly number[],
): proto.ObservationProto.$Properties {
  const size = imageSize(sensor);
  if (!size) return { ...declareSensor(sensor), floatData: { data: [...values] } };
  const data = new Uint8Array(values.length);
  for (let index = 0; index < data.length; index++) data[index] = Math.round(255 * values[index]!);
  return { ...declareSensor(sensor), compressedData: encodePng({ ...size, data }) };
}
