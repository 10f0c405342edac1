import { groupBy, largestFirst } from '../demo/group-by.ts';
import type { BehaviorSpec } from '../demo/model.ts';
import { specDifferences, specKey, withoutTeam } from '../demo/spec.ts';
import { counted } from '../demo/words.ts';
import { toFinding, type Finding } from './finding.ts';

export interface Neighbour {
  readonly name: string;
  readonly spec: BehaviorSpec;
  readonly steps: number;
}

/**
 * A trainer reads a folder as one recording, so its files must agree. Within each behaviour, those
 * that differ from the spec with the most steps get a finding.
 */
export function specMismatches<File extends Neighbour>(
  folder: readonly File[],
): Map<File, Finding> {
  const findings = new Map<File, Finding>();
  for (const files of groupBy(folder, ({ spec }) => withoutTeam(spec.name))) {
    const [main = [], ...others] = largestFirst(groupBy(files, ({ spec }) => specKey(spec)));
    for (const file of others.flat()) {
      const { name, spec } = main[0]!;
      const company = main.length > 1 ? ` and ${counted(main.length - 1, 'other file')}` : '';
      const message =
        `It differs from "${name}"${company} of the same behaviour in this folder: ` +
        `${specDifferences(file.spec, spec).join('; ')}. A trainer cannot read them together. ` +
        'Export puts each spec in a folder of its own.';
      findings.set(file, toFinding({ code: 'spec-mismatch', severity: 'warning', message }));
    }
  }
  return findings;
}
