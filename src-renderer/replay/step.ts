import type { BehaviorSpec, Page, Range, RepairPreview } from '#service';
import { isLastOfEpisode, numberOf, rowOf, type Frame } from '../scene/frames.ts';

export type PageFrame = Frame & { readonly chunk: Page };

export interface ActionValue {
  /** Absent for a continuous action. */
  readonly choices?: { readonly count: number; readonly forbidden: Uint8Array };
  /** As a repair would write it. NaN if it would write none. */
  readonly repaired: number;
  /** What the file holds beside this observation. */
  readonly recorded: number;
  /** What the model under comparison would do. NaN without one. */
  readonly model: number;
}

export function holds(ranges: readonly Range[], frame: number): boolean {
  return ranges.some(({ start, end }) => frame >= start && frame < end);
}

/** A frame's action, value by value. All NaN on an episode's last frame, which has none. */
export function actionsAt(
  spec: BehaviorSpec,
  { changed }: RepairPreview,
  frame: PageFrame,
  modelActions?: Float32Array,
): ActionValue[] {
  const { continuous } = spec.actionCounts;
  const stored = rowOf(frame.chunk.storedActions, frame);
  const masks = rowOf(frame.chunk.masks, frame);
  const mended = (index: number): number => {
    if (!changed) return rowOf(frame.chunk.actions, frame)[index]!;
    const kept = changed.spec.actionCounts;
    const [offset, count] =
      index < continuous ? [index, kept.continuous] : [index - continuous, kept.discrete];
    const place = offset + (index < continuous ? 0 : kept.continuous);
    const value = changed.actions[numberOf(frame) * (kept.continuous + kept.discrete) + place];
    return offset < count ? (value ?? NaN) : NaN;
  };
  let maskEnd = 0;
  return Array.from(stored, (recorded, index) => {
    const count = spec.actions.branches[index - continuous] ?? 0;
    const forbidden = masks.subarray(maskEnd, (maskEnd += count));
    return {
      choices: index < continuous ? undefined : { count, forbidden },
      repaired: isLastOfEpisode(frame) ? NaN : mended(index),
      recorded,
      model: modelActions?.[numberOf(frame) * stored.length + index] ?? NaN,
    };
  });
}

export function hasModelValues(actions: readonly ActionValue[]): boolean {
  return actions.some(({ model }) => !Number.isNaN(model));
}
