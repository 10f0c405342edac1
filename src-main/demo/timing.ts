import { hasBareEraFields, type Era } from './era.ts';
import type { Evidence } from './evidence.ts';
import type { Preamble } from './preamble.ts';

/** `late`: each record holds the action chosen at the record before. */
export type Timing = 'late' | 'aligned';

export interface TimingVerdict {
  /** Absent where the evidence is silent. */
  readonly timing: Timing | undefined;
  /** A clause that completes "because …". */
  readonly reason: string;
}

export interface TimingClues {
  readonly preamble: Preamble;
  readonly hasTrailer: boolean;
  readonly era: Era;
  readonly evidence: Evidence;
}

/** Idle episode starts count as evidence only when chance would give them less often than this. */
const COINCIDENCE = 0.02;

const late = (reason: string): TimingVerdict => ({ timing: 'late', reason });
const aligned = (reason: string): TimingVerdict => ({ timing: 'aligned', reason });

/** Decides from structure alone, strongest evidence first. Predictability misleads on real files. */
export function judgeTiming({ preamble, hasTrailer, era, evidence }: TimingClues): TimingVerdict {
  if (era === '0.6 to 0.11') return late("only Unity's recorder wrote records of this age");
  if (!hasTrailer && (hasBareEraFields(preamble.brain) || evidence.lastActionIsEmpty)) {
    return aligned('its actions were already moved when it was converted');
  }

  // From 0.16 Unity always stores zeros on the record after a done.
  const activeOpeners = evidence.openers - evidence.idleOpeners;
  const unityWouldIdle = era === '0.23 or later' || era === '0.14 to 0.22';
  const contradictsUnity = hasTrailer ? activeOpeners > evidence.idleOpeners : activeOpeners > 0;
  if (unityWouldIdle && contradictsUnity && (era === '0.23 or later' || !hasTrailer)) {
    return aligned("its episodes start with real actions, which Unity's recorder never stores");
  }
  if (hasTrailer) return late("Unity's recorder closed it");
  if (preamble.header?.records === 0) return late("Unity's recorder left it open");

  if (evidence.breaksOwnMask > 0 && evidence.breaksPreviousMask === 0) {
    return late('each action obeys the mask of the record before it');
  }
  if (evidence.breaksPreviousMask > 0 && evidence.breaksOwnMask === 0) {
    return aligned('each action obeys the mask of its own record');
  }

  const idleStarts = evidence.idleOpeners + Number(evidence.startsIdle);
  const idleShare = (evidence.idle - idleStarts + 1) / (evidence.records - idleStarts + 2);
  if (activeOpeners === 0 && idleShare ** idleStarts < COINCIDENCE) {
    return late("its episodes start with the zero action that Unity's recorder stores");
  }
  return { timing: undefined, reason: 'nothing in it shows which program wrote it' };
}
