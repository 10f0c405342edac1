import type { ImageLayout } from '../demo/model.ts';
import type { Survey } from '../demo/survey.ts';

/** The ML-Agents release that a file is written for. */
export const TARGETS = ['1.1', '0.30'] as const;
export type Target = (typeof TARGETS)[number];

export function layoutFor(target: Target): ImageLayout {
  return target === '0.30' ? 'hwc' : 'chw';
}

/** Without a target a recent file keeps its layout, so that a working project stays working. */
export function outputLayout({ era }: Survey, target: Target | undefined): ImageLayout | undefined {
  if (target) return layoutFor(target);
  return era === '0.23 or later' ? undefined : 'chw';
}

export function trainersFor(layout: ImageLayout): string {
  return layout === 'chw' ? 'ML-Agents 1.0 and later' : 'ML-Agents 0.30 and before';
}

export function wayToConvert(from: ImageLayout): string {
  const other = TARGETS.find((target) => layoutFor(target) !== from)!;
  return `For ${trainersFor(layoutFor(other))}, repair or export for that target (--target ${other}).`;
}
