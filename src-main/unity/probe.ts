import { RetakeError } from '../demo/errors.ts';
import type { BehaviorSpec } from '../demo/model.ts';
import { withoutTeam } from '../demo/spec.ts';
import { GameVisit, type GameOptions } from './game-visit.ts';
import { UnityLink, type GameListener } from './link.ts';
import { FULL_SPEED } from './side-channels.ts';

/** A behaviour shows its sensors only when it asks for a decision, which not all do at once. */
const WATCHED_STEPS = 50;

/** Waits for a game, lets it idle for a moment to learn its behaviours, and tells it to quit. */
export async function probeGame(options: GameOptions): Promise<BehaviorSpec[]> {
  const specs = new Map<string, BehaviorSpec>();
  let steps = 0;
  const visit = new GameVisit();
  const listener: GameListener = {
    onConnect: () => ({ engine: FULL_SPEED }),
    onStep(entries) {
      for (const { behavior } of entries) specs.set(withoutTeam(behavior.spec.name), behavior.spec);
      return Promise.resolve(++steps < WATCHED_STEPS ? new Map() : 'quit');
    },
    onDisconnect: visit.leave,
  };
  const failure = await visit.host(new UnityLink(listener, 0), options);
  if (failure) throw failure;
  if (specs.size > 0) return [...specs.values()];
  throw new RetakeError(
    'no-game',
    'No agent of a game asked for a decision.',
    'Press Play while Retake waits, with a Decision Requester and the Behavior Type at Default.',
  );
}
