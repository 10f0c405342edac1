import { withinLimits } from './brain.ts';
import type { ByteSource } from './byte-source.ts';
import { proto } from './messages.ts';
import type { ActionSpec } from './model.ts';
import type { Preamble } from './preamble.ts';
import type { RecordView } from './record.ts';
import { scanRecords } from './scan.ts';

/**
 * The smallest action spec that fits the records, for a file whose header overwrote the real one.
 * A branch comes out too small if its last choices were never used.
 */
export function inferActions(
  source: ByteSource,
  preamble: Preamble,
  typical: RecordView,
): ActionSpec {
  const length = typical.actionLength;
  const sizes = new Array<number>(length).fill(1);
  let choiceLike = length;
  scanRecords(source, preamble, (record) => {
    for (let index = 0; index < length && record.actionLength === length; index++) {
      const value = record.actionValue(index);
      if (Number.isInteger(value) && value >= 0) sizes[index] = Math.max(sizes[index]!, value + 1);
      else choiceLike = 0;
    }
  });
  if (preamble.brain.vectorActionSpaceType === proto.SpaceTypeProto.CONTINUOUS) choiceLike = 0;
  const continuous = length - (typical.hasTypedAction ? typical.discreteCount : choiceLike);
  return withinLimits({ continuous, branches: sizes.slice(continuous) });
}
