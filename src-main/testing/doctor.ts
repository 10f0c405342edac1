import { sourceOf } from '../demo/byte-source.ts';
import { DemoWriter } from '../demo/writer.ts';
import { examine, type DoctorOptions } from '../doctor/examine.ts';
import { toFinding, type Finding } from '../doctor/finding.ts';
import { stampFor, treat } from '../doctor/treat.ts';
import { collectBytes } from './episodes.ts';

/** By code. */
export function findingsOf(bytes: Uint8Array, options?: DoctorOptions): Record<string, Finding> {
  const { diagnoses } = examine(sourceOf(bytes), options);
  return Object.fromEntries(diagnoses.map((diagnosis) => [diagnosis.code, toFinding(diagnosis)]));
}

export function repaired(
  bytes: Uint8Array,
  options: DoctorOptions = {},
  actionScale = 1,
): Uint8Array {
  const source = sourceOf(bytes);
  const examination = examine(source, options);
  const { spec, chunks } = treat(source, examination, options.choices);
  return collectBytes((sink) => {
    const writer = new DemoWriter(
      sink,
      spec,
      stampFor(examination.survey, 'test.demo', actionScale),
      'Test',
    );
    for (const chunk of chunks) writer.write(chunk);
    writer.close();
  });
}
