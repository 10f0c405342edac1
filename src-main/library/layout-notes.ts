import { layoutOf } from '../demo/spec.ts';
import { counted } from '../demo/words.ts';
import { trainersFor, wayToConvert } from '../doctor/target.ts';
import type { Rewrite } from './rewrite.ts';

/** Says which trainers can load the written files that hold images. */
export function layoutNotes(files: readonly Rewrite[]): string[] {
  return (['chw', 'hwc'] as const).flatMap((layout) => {
    const { length } = files.filter(({ after }) => after && layoutOf(after.spec) === layout);
    return length > 0
      ? `The images of ${counted(length, 'file')} are laid out for ${trainersFor(layout)}. ${wayToConvert(layout)}`
      : [];
  });
}
