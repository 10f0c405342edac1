import { LIMITS } from '../../demo/limits.ts';
import { counted } from '../../demo/words.ts';
import type { Diagnosis, FileCheck } from '../check.ts';
import { lostBytes } from './damage.ts';

export const emptiness: FileCheck = ({ survey, episodes }) => {
  const { records } = survey.evidence;
  const error = (code: Diagnosis['code'], message: string): Diagnosis[] => [
    { code, severity: 'error', message },
  ];
  if (records === 0 && lostBytes(survey) > 0) {
    return error(
      'no-records',
      `The ${counted(lostBytes(survey), 'byte')} after the header hold no whole record ` +
        `of at most ${LIMITS.recordBytes / 2 ** 20} MB and ${counted(LIMITS.sensors, 'sensor')}. ` +
        'Restore the file from a backup, or record again.',
    );
  }
  if (records === 0) {
    return error(
      'no-records',
      'The agent made no decision while this was recorded. ' +
        'Give it a Decision Requester, or call RequestDecision, and record again.',
    );
  }
  if (episodes.length === 0) {
    return error(
      'no-steps',
      `In ${counted(records, 'record')}, no observation has the action that followed it. ` +
        'Record again for longer.',
    );
  }
  if (survey.plan.spec.sensors.length === 0) {
    return error(
      'no-observations',
      'The records hold actions but no observations, so nothing can be learned from them. ' +
        'Use the original if this is a converted file; otherwise give the agent a sensor.',
    );
  }
  return [];
};
