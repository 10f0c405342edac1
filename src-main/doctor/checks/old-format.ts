import type { FileCheck } from '../check.ts';

export const oldFormat: FileCheck = ({ survey: { era, evidence, plan, stamp } }) => {
  if (era === '0.23 or later' || stamp) return [];
  const fix = { label: "Rewrite it in today's format" };
  if (era !== '0.6 to 0.11') {
    const message = `ML-Agents ${era} recorded this. Its actions are in a deprecated field, which trainers still read.`;
    return [{ code: 'old-format', severity: 'note', message, fix }];
  }
  const isReordered = plan.sensorMap.slotIndexes.some(
    (slot, index, all) => slot < (all[index - 1] ?? 0),
  );
  const message = [
    `ML-Agents ${era} recorded this, and no trainer since can load its records.`,
    ...(isReordered
      ? ["Today's Unity sends cameras before the vector, so the repair does too."]
      : []),
    ...(evidence.hasTextOrMemory ? ['Its text and memories have no place in the new format.'] : []),
  ].join(' ');
  return [{ code: 'old-format', severity: 'error', message, fix }];
};
