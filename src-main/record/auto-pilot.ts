import type { RetakeError } from '../demo/errors.ts';
import { withoutTeam } from '../demo/spec.ts';
import type { Entry } from '../unity/behaviors.ts';
import { FULL_SPEED } from '../unity/side-channels.ts';
import { obeyMask, type Decision, type Driver } from './drivers.ts';
import type { Pilot } from './session.ts';

/** Lets a driver play at full speed: the agents of `behavior` while others idle, or else all. */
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
      const driven = deciding.filter(isWanted);
      const actions = await driver.act(driven, seats);
      const decisions = new Map<Entry, Decision>(
        driven.map((entry, index) => [
          entry,
          { action: actions[index]!, isSaved: true, isByModel: driver.isModel },
        ]),
      );
      for (const entry of deciding) {
        if (!decisions.has(entry))
          decisions.set(entry, { action: obeyMask(entry), isSaved: false });
      }
      return decisions;
    },
    goesOn: () => Promise.resolve(false),
    onDisconnect,
  };
}
