import { sizeOf } from '../../demo/ranges.ts';
import type { Survey } from '../../demo/survey.ts';
import { counted, listed } from '../../demo/words.ts';
import type { Diagnosis, FileCheck } from '../check.ts';

export function lostBytes({ scan }: Survey): number {
  return sizeOf(scan.gaps);
}

/** Exact where a closed header gives the count; otherwise judged from the size of the gaps. */
export function lostRecords(survey: Survey): { count: number; isExact: boolean } {
  const { scan, evidence, preamble } = survey;
  const claimed = preamble.header?.records ?? 0;
  if (scan.gaps.length === 0) return { count: 0, isExact: true };
  if (claimed >= evidence.records) return { count: claimed - evidence.records, isExact: true };
  const recordBytes = sizeOf(scan.runs) / evidence.records;
  return { count: Math.ceil(lostBytes(survey) / recordBytes), isExact: false };
}

export const damage: FileCheck = ({ survey, seams }) => {
  const { gaps } = survey.scan;
  if (gaps.length === 0) return [];
  const { count, isExact } = lostRecords(survey);
  const loss =
    `Lost: ${counted(lostBytes(survey), 'byte')} and ${isExact ? '' : 'about '}` +
    `${counted(count, 'step')}. The ${counted(survey.evidence.records, 'whole record')} are sound.`;
  const diagnosis: Diagnosis = gaps.every(({ isCut }) => isCut)
    ? {
        code: 'cut-file',
        severity: 'error',
        message: `The file ends inside a record, so the trainer cannot load it. ${loss}`,
        fix: { label: 'Keep every whole record' },
      }
    : {
        code: 'damaged-bytes',
        severity: 'error',
        message:
          `Zeros or changed bytes stand in place of records at byte ` +
          `${listed(gaps.map(({ start }) => start))}, as a crash or a bad copy leaves them. ${loss}`,
        frames: seams.get('gap')?.frames,
        fix: { label: 'Keep every whole record, and start a new episode after each gap' },
      };
  return [diagnosis];
};
