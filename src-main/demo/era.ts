import type { Evidence } from './evidence.ts';
import type { proto } from './messages.ts';
import type { RecordView } from './record.ts';

/** The ML-Agents releases that could have written a file, as far as its bytes tell them apart. */
export type Era =
  '0.6 to 0.11' | '0.12 to 0.13' | '0.14.0' | '0.14.1 to 0.15' | '0.14 to 0.22' | '0.23 or later';

/** Unity's instance ids are negative or in the thousands; the counter of 0.14 on starts at 0. */
const SMALLEST_INSTANCE_ID = 1000;

export function detectEra(
  brain: proto.BrainParametersProto,
  typical: RecordView | undefined,
  evidence: Evidence,
): Era {
  if (typical ? typical.isBare : hasBareEraFields(brain)) return '0.6 to 0.11';
  if (brain.actionSpec || evidence.hasTypedActions) return '0.23 or later';
  if (!brain.brainName.includes('?team=')) return '0.12 to 0.13';
  if (evidence.idChangesAfterDone > 0) return '0.14.1 to 0.15';
  if (evidence.idChangesWithoutDone > 0 && evidence.dones === 0 && evidence.idsOnlyRise) {
    return '0.14.0';
  }
  // Files from 0.13 can carry the team suffix too, and their done records mean something else.
  const hasInstanceId = evidence.firstId < 0 || evidence.firstId >= SMALLEST_INSTANCE_ID;
  const endsAsFrom016 = evidence.endingsAreCleared && evidence.idleOpeners === evidence.openers;
  return hasInstanceId && !endsAsFrom016 ? '0.12 to 0.13' : '0.14 to 0.22';
}

export function hasBareEraFields(brain: proto.BrainParametersProto): boolean {
  return brain.vectorObservationSize > 0 || brain.numStackedVectorObservations > 0;
}
