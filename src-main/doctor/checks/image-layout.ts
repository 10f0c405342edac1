import { describeShapes, withLayout } from '../../demo/spec.ts';
import type { FileCheck } from '../check.ts';
import { outputLayout, trainersFor, wayToConvert } from '../target.ts';

export const imageLayout: FileCheck = ({ survey, target }) => {
  const { spec } = survey.plan;
  const wanted = outputLayout(survey, target);
  const images = spec.sensors.filter(({ layout }) => layout && layout !== wanted);
  const layout = images[0]?.layout;
  if (!layout) return [];

  const order = layout === 'chw' ? 'first' : 'last';
  const state = `Images are declared channels ${order} (${describeShapes(images)}), for ${trainersFor(layout)}.`;
  if (!wanted) {
    const message = `${state} ${wayToConvert(layout)}`;
    return [{ code: 'image-layout', severity: 'note', message }];
  }
  return [
    {
      code: 'image-layout',
      severity: target ? 'error' : 'warning',
      message: `${state} ${trainersFor(wanted)} cannot train on them.`,
      fix: {
        label: `Reorder the shapes for ${trainersFor(wanted)}; the pixels stay as they are`,
        transform: (recording) => ({ ...recording, spec: withLayout(recording.spec, wanted) }),
      },
    },
  ];
};
