import type { ImageLayout } from '../demo/model.ts';
import { layoutOf } from '../demo/spec.ts';
import { counted } from '../demo/words.ts';
import { trainersFor, wayToConvert } from '../doctor/target.ts';
import type { Rewrite } from './rewrite.ts';

/** Says which trainers can load the written files that hold images. */
export function layoutNotes(files: readonly Rewrite[]): string[] {
  return notesOnLayouts(files.map(({ after }) => after && layoutOf(after.spec)));
}

export function notesOnLayouts(layouts: readonly (ImageLayout | undefined)[]): string[] {
  return (['chw', 'hwc'] as const).flatMap((layout) => {
    const { length } = layouts.filter((own) => own === layout);
    return length > 0
      ? `The images of ${counted(length, 'file')} are laid out for ${trainersFor(layout)}. ${wayToConvert(layout)}`
      : [];
  });
}
