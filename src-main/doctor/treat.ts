import type { ByteSource } from '../demo/byte-source.ts';
import { FrameReader } from '../demo/frame-reader.ts';
import type { Recording } from '../demo/model.ts';
import { unionOf } from '../demo/ranges.ts';
import type { Stamp } from '../demo/stamp.ts';
import type { Survey } from '../demo/survey.ts';
import { cut, type Cuts } from '../edit/cut.ts';
import type { Diagnosis, Fix } from './check.ts';
import type { Choices } from './codes.ts';
import type { Examination } from './examine.ts';

/** The owner's choice if they made one that is on offer, else the safe fix if there is one. */
export function chosenFix(
  { code, fix, choices }: Diagnosis,
  answers: Choices = {},
): Fix | undefined {
  const answer = answers[code];
  return (answer && choices?.[answer]) ?? fix;
}

function chosenFixes({ diagnoses }: Examination, answers: Choices | undefined): Fix[] {
  return diagnoses.flatMap((diagnosis) => chosenFix(diagnosis, answers) ?? []);
}

/** What the chosen fixes take out. */
export function chosenCuts(examination: Examination, answers?: Choices): Cuts {
  const fixes = chosenFixes(examination, answers);
  return {
    frames: unionOf(fixes.map(({ cuts }) => cuts?.frames)),
    actions: unionOf(fixes.map(({ cuts }) => cuts?.actions)),
  };
}

/** The examined file's frames, with every chosen fix applied as they stream. */
export function treat(
  source: ByteSource,
  examination: Examination,
  answers?: Choices,
  cuts: Cuts = chosenCuts(examination, answers),
): Recording {
  const { plan } = examination.survey;
  const original: Recording = { spec: plan.spec, chunks: new FrameReader(source, plan) };
  const transformed = chosenFixes(examination, answers).reduce(
    (recording, fix) => fix.transform?.(recording) ?? recording,
    original,
  );
  return cut(transformed, cuts);
}

/** The stamp for a file made from this one. An earlier stamp carries over, so a second run is idle. */
export function stampFor(
  { stamp, verdict }: Survey,
  sourceName: string,
  actionScale: number,
): Stamp {
  if (stamp) return { ...stamp, actionScale };
  const pairing =
    verdict.timing && ({ late: 'shifted', aligned: 'verified' } as const)[verdict.timing];
  return { pairing: pairing ?? 'unverified', actionScale, source: sourceName };
}
