import type { RetakeError } from '../demo/errors.ts';
import { withoutTeam } from '../demo/spec.ts';
import type { Entry } from '../unity/behaviors.ts';
import type { Driver } from './drivers.ts';
import type { Pilot } from './session.ts';

/** What mlagents-learn asks for. */
const FULL_SPEED = { timeScale: 20, captureFrameRate: 60 };

/** Lets a driver play every agent at full speed. It saves `behavior`, or without one all of them. */
export function autoPilot(
  driver: Driver,
  behavior: string | undefined,
  onDisconnect: (error: RetakeError | undefined) => void,
): Pilot {
  const isWanted = ({ behavior: { spec } }: Entry): boolean =>
    behavior === undefined || behavior === spec.name || behavior === withoutTeam(spec.name);
  return {
    engine: FULL_SPEED,
    async decide(seats) {
      const deciding = [...seats.keys()].filter(({ record }) => !record.isDone);
      const actions = await driver.act(deciding);
      return new Map(
        deciding.map((entry, index) => [
          entry,
          { action: actions[index]!, isSaved: isWanted(entry) },
        ]),
      );
    },
    goesOn: () => Promise.resolve(false),
    onDisconnect,
  };
}
