import { RetakeError } from '../demo/errors.ts';
import { withoutTeam } from '../demo/spec.ts';
import { listed } from '../demo/words.ts';
import type { Entry } from '../unity/behaviors.ts';
import { FULL_SPEED } from '../unity/side-channels.ts';
import { obeyMask, type Decision, type Driver } from './drivers.ts';
import type { Pilot } from './session.ts';

/** Messages to wait for the wanted behaviour, whose agents may spawn late. */
const PATIENCE = 3000;

/** Lets a driver play at full speed: the agents of `behavior` while others idle, or else all. */
export function autoPilot(
  driver: Driver,
  behavior: string | undefined,
  onDisconnect: (error: RetakeError | undefined) => void,
): Pilot {
  const isWanted = ({ behavior: { spec } }: Entry): boolean =>
    behavior === undefined || behavior === spec.name || behavior === withoutTeam(spec.name);
  const ignored = new Set<string>();
  let patience = PATIENCE;
  return {
    engine: FULL_SPEED,
    async decide(seats) {
      const deciding = [...seats.keys()].filter(({ record }) => !record.isDone);
      const driven = deciding.filter(isWanted);
      if (driven.length > 0) patience = Infinity;
      else for (const entry of deciding) ignored.add(entry.behavior.spec.name);
      if (behavior !== undefined && patience-- === 0) {
        const cause = `No agent of "${behavior}" has asked for a decision. The game has ${listed([...ignored])}.`;
        throw new RetakeError('no-game', cause, 'Check the name after --behavior.');
      }
      const actions = await driver.act(driven, seats);
      const decisions = new Map<Entry, Decision>(
        driven.map((entry, index) => [entry, { action: actions[index]!, isSaved: true }]),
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
