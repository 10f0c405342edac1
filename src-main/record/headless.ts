import type { RetakeError } from '../demo/errors.ts';
import { GameVisit, type GameOptions } from '../unity/game-visit.ts';
import { autoPilot } from './auto-pilot.ts';
import type { Driver } from './drivers.ts';
import type { Journal } from './journal.ts';
import { Session, type SessionOptions } from './session.ts';

export interface HeadlessOptions extends SessionOptions, GameOptions {
  readonly behavior?: string;
}

/**
 * Lets a driver play until the stop rule is met, the game leaves or the signal says so. It throws
 * only before anything is recorded; `failure` says why a game was sent away later.
 */
export async function playHeadless(
  journal: Pick<Journal, 'append' | 'sync'>,
  driver: Driver,
  options: HeadlessOptions,
): Promise<{ session: Session; failure?: RetakeError }> {
  const visit = new GameVisit();
  const session = new Session(journal, autoPilot(driver, options.behavior, visit.leave), options);
  return { session, failure: await visit.host(session.link, options, () => session.end()) };
}
