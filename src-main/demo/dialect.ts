import { hasBareEraFields } from './era.ts';
import type { Timing, TimingClues } from './timing.ts';

/** How one file's records turn into frames. */
export interface Dialect {
  readonly isLate: boolean;
  /** Up to 0.13 a done record holds the next episode's first observation, and is a decision. */
  readonly doneStartsNextEpisode: boolean;
  /** The recorder stored zeros or a repeat in place of each episode's last action. */
  readonly losesLastAction: boolean;
  /** The done record's observation is cleared or left over. */
  readonly losesFinalObservation: boolean;
  /** A new agent id starts an episode even without a done. */
  readonly idsMarkEpisodes: boolean;
  /** Stored continuous actions are the true ones times this. */
  readonly actionScale: number;
}

/** Retake's own files say what they lack record by record. */
export function ownDialect(actionScale: number): Dialect {
  return {
    isLate: false,
    doneStartsNextEpisode: false,
    losesLastAction: false,
    losesFinalObservation: false,
    idsMarkEpisodes: false,
    actionScale,
  };
}

export function foreignDialect(
  { preamble, era, evidence }: TimingClues,
  timing: Timing | undefined,
  hasSensorNames: boolean,
): Dialect {
  const isLate = timing === 'late';
  const isFromBareEra = era === '0.6 to 0.11' || hasBareEraFields(preamble.brain);
  const doneStartsNextEpisode = isFromBareEra || (era === '0.12 to 0.13' && isLate);

  // Releases that lose the last action look like their neighbours, so one counter-example decides.
  const idleLastActions = isLate ? evidence.idleAtEnding : evidence.idleBeforeEnding;
  const mayRepeat = isLate && (era === '0.14.1 to 0.15' || era === '0.14 to 0.22');
  const suspectEndings = isFromBareEra
    ? idleLastActions
    : mayRepeat
      ? evidence.repeatedAtEnding
      : 0;
  const everActs = evidence.idle < evidence.records;

  return {
    isLate,
    doneStartsNextEpisode,
    losesLastAction: everActs && evidence.endings > 0 && suspectEndings === evidence.endings,
    losesFinalObservation:
      isLate && (era === '0.14.1 to 0.15' || (!hasSensorNames && evidence.endingsAreCleared)),
    // Some scripts number every record, which says nothing about episodes.
    idsMarkEpisodes: era === '0.14.0' || 2 * evidence.idChangesWithoutDone < evidence.records,
    actionScale: 1,
  };
}
