import { encodeBrain } from '../demo/brain.ts';
import type { ByteSink } from '../demo/byte-source.ts';
import { encodeHeader, encodeHeaderPayload, HEADER_BYTES } from '../demo/header.ts';
import { proto } from '../demo/messages.ts';
import { Academy } from './academy.ts';
import type { Game, Observations } from './game.ts';

export interface UnityRecording {
  readonly records: number;
  readonly seed: number;
  /** Plays the recorded agent. The game's expert plays it by default, and all others always. */
  readonly heuristic?: (observations: Observations) => number[];
}

/**
 * Plays a game and stores its first agent as Unity's Demonstration Recorder would: each action a
 * step late, one episode too many in the header, and a trailer.
 */
export function recordAsUnity(
  game: Game,
  sink: ByteSink,
  { records, seed, heuristic }: UnityRecording,
): void {
  const academy = new Academy(game, 1, seed);
  const recorded = academy.agents[0]!;
  const header = { name: game.behaviorName, records: 0, episodes: 1, meanReward: 0 };
  let offset = HEADER_BYTES;
  const append = (bytes: Uint8Array): void => {
    sink.write(bytes, offset);
    offset += bytes.length;
  };
  const brain = encodeBrain({
    name: recorded.behaviorName,
    actions: game.actions,
    actionNames: [],
  });
  append(proto.BrainParametersProto.encodeDelimited(brain).finish());

  let rewardSum = 0;
  academy.reset();
  while (header.records < records) {
    for (const { agent, observations, info, storedAction } of academy.collect()) {
      if (!info.done)
        agent.action = ((agent === recorded && heuristic) || game.expert)(observations);
      if (agent !== recorded || header.records === records) continue;
      const actionInfo = {
        continuousActions: storedAction.slice(0, game.actions.continuous),
        discreteActions: storedAction.slice(game.actions.continuous),
      };
      append(
        proto.AgentInfoActionPairProto.encodeDelimited({ agentInfo: info, actionInfo }).finish(),
      );
      header.records++;
      if (info.done) header.episodes++;
      rewardSum = Math.fround(rewardSum + (info.reward ?? 0));
    }
    academy.advance();
  }
  header.meanReward = rewardSum / header.episodes;
  append(encodeHeaderPayload(header));
  sink.write(encodeHeader(header), 0);
}
