import type { RecordView, Slot } from './record.ts';
import { branchOffsets } from './spec.ts';
import type { ActionSpec } from './model.ts';

/** Counts kinds of record and remembers where each first occurs. */
class Tally {
  readonly #kinds = new Map<number, { count: number; offset: number }>();
  #lastKey: number | undefined;
  #last = { count: 0, offset: 0 };

  add(key: number, offset: number): void {
    if (key !== this.#lastKey) {
      this.#last = this.#kinds.get(key) ?? { count: 0, offset };
      this.#kinds.set(key, this.#last);
      this.#lastKey = key;
    }
    this.#last.count++;
  }

  /** The offset of a record of the commonest kind. */
  get typicalOffset(): number | undefined {
    let best: { count: number; offset: number } | undefined;
    for (const kind of this.#kinds.values()) if (!best || kind.count > best.count) best = kind;
    return best?.offset;
  }
}

/** What the records show of their writer, gathered in one pass and judged elsewhere. */
export class Evidence {
  readonly observationKinds: Tally = new Tally();
  readonly actionKinds: Tally = new Tally();
  records = 0;
  dones = 0;
  rewardSum = 0;
  /** Summed as Unity sums it for the header. */
  float32RewardSum = 0;
  hasTextOrMemory = false;
  hasTypedActions = false;
  lastActionIsEmpty = false;

  firstId = 0;
  idChangesAfterDone = 0;
  idChangesWithoutDone = 0;
  idsOnlyRise = true;

  /** Records whose action is all zeros. */
  idle = 0;
  startsIdle = false;
  /** Records whose action differs from the one before. */
  actionChanges = 0;
  /** Decisions that follow a done record, and those of them that are idle. */
  openers = 0;
  idleOpeners = 0;

  /** Done records that follow a decision; then how their action relates to the one before. */
  endings = 0;
  idleAtEnding = 0;
  idleBeforeEnding = 0;
  repeatedAtEnding = 0;

  /** Discrete choices forbidden by their own record's mask, and by the previous record's. */
  breaksOwnMask = 0;
  breaksPreviousMask = 0;

  /** Bits by sensor. */
  #zeroAtEveryEnding = ~0;
  #liveBeforeAnEnding = 0;
  readonly #branchOffsets: readonly number[];

  constructor(declared: ActionSpec) {
    this.#branchOffsets = branchOffsets(declared);
  }

  /** From 0.16 to 0.25.0 Unity cleared the vector sensor before it wrote the done record. */
  get endingsAreCleared(): boolean {
    return (this.#zeroAtEveryEnding & this.#liveBeforeAnEnding) !== 0;
  }

  add(record: RecordView, previous: RecordView | undefined, offset: number): void {
    const idle = isIdle(record);
    if (this.records++ === 0) {
      this.firstId = record.agentId;
      this.startsIdle = idle;
    }
    this.observationKinds.add(record.signature, offset);
    if (record.actionLength > 0) this.actionKinds.add(record.actionLength, offset);
    if (record.isDone) this.dones++;
    if (idle) this.idle++;
    this.rewardSum += record.reward;
    this.float32RewardSum = Math.fround(this.float32RewardSum + record.reward);
    this.hasTextOrMemory ||= record.hasTextOrMemory;
    this.hasTypedActions ||= record.hasTypedAction;
    this.lastActionIsEmpty = record.actionLength === 0;
    if (!previous) return;

    if (!haveSameAction(record, previous)) this.actionChanges++;
    if (record.agentId !== previous.agentId) this.#addIdChange(record, previous);
    if (previous.isDone && !record.isDone) {
      this.openers++;
      if (idle) this.idleOpeners++;
    } else if (record.isDone && !previous.isDone) {
      this.#addEnding(record, previous);
    } else if (!record.isDone) {
      if (this.#breaksMask(record, record)) this.breaksOwnMask++;
      if (this.#breaksMask(record, previous)) this.breaksPreviousMask++;
    }
  }

  #addIdChange(record: RecordView, previous: RecordView): void {
    if (previous.isDone) this.idChangesAfterDone++;
    else this.idChangesWithoutDone++;
    this.idsOnlyRise &&= record.agentId > previous.agentId;
  }

  #addEnding(record: RecordView, previous: RecordView): void {
    this.endings++;
    if (isIdle(record)) this.idleAtEnding++;
    if (isIdle(previous)) this.idleBeforeEnding++;
    if (haveSameAction(record, previous)) this.repeatedAtEnding++;
    this.#zeroAtEveryEnding &= zeroSensors(record);
    this.#liveBeforeAnEnding |= ~zeroSensors(previous);
  }

  #breaksMask(actor: RecordView, masker: RecordView): boolean {
    if (masker.mask.count === 0) return false;
    const firstDiscrete = actor.actionLength - this.#branchOffsets.length;
    return (
      firstDiscrete >= 0 &&
      this.#branchOffsets.some((offset, branch) => {
        const choice = offset + actor.actionValue(firstDiscrete + branch);
        return choice >= offset && choice < masker.mask.count && masker.isForbidden(choice);
      })
    );
  }
}

function isIdle(record: RecordView): boolean {
  for (let index = record.actionLength - 1; index >= 0; index--) {
    if (record.actionValue(index) !== 0) return false;
  }
  return true;
}

function haveSameAction(a: RecordView, b: RecordView): boolean {
  if (a.actionLength !== b.actionLength) return false;
  for (let index = 0; index < a.actionLength; index++) {
    if (a.actionValue(index) !== b.actionValue(index)) return false;
  }
  return true;
}

/** A bit for each of the first 32 sensors whose floats are all zero. */
function zeroSensors(record: RecordView): number {
  let bits = 0;
  for (let index = 0; index < Math.min(record.slotCount, 32); index++) {
    if (isZero(record, record.slots[index]!)) bits |= 1 << index;
  }
  return bits;
}

function isZero(record: RecordView, slot: Slot): boolean {
  if (slot.isPng) return false;
  for (let index = 0; index < slot.count; index++) {
    if (record.floatAt(slot, index) !== 0) return false;
  }
  return true;
}
