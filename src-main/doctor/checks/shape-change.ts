import { actionWidth, describeShapes } from '../../demo/spec.ts';
import { counted } from '../../demo/words.ts';
import type { FileCheck } from '../check.ts';

export const shapeChange: FileCheck = ({ survey: { plan }, seams }) => {
  const kinds = [
    [seams.get('other-shape'), `observations other than ${describeShapes(plan.spec.sensors)}`],
    [
      seams.get('other-action-length'),
      `an action of other than ${counted(actionWidth(plan.spec), 'value')}`,
    ],
  ] as const;
  return kinds.flatMap(([seam, oddity]) =>
    seam
      ? {
          code: 'shape-change',
          severity: 'error',
          message:
            `The file has ${counted(seam.count, 'record')} with ${oddity}, unlike the rest. ` +
            'A trainer fails on a mix of shapes.',
          frames: seam.frames,
          fix: { label: 'Leave those steps out, and end an episode at each' },
        }
      : [],
  );
};
