import { LIMITS } from './limits.ts';
import { ActionTag, FloatDataTag, InfoTag, ObservationTag, PairTag } from './tags.ts';
import { Span, WireCursor } from './wire.ts';

/** Where one observation lies in a record: floats, or the bytes of PNGs. */
export class Slot extends Span {
  field: 'vector' | 'image' | 'observation' = 'observation';
  isPng = false;
  /** The bounds of its ObservationProto, if it has one. */
  messageStart = 0;
  messageEnd = 0;
}

/**
 * One record of any era, or one live entry, parsed in place. It is reused from record to record
 * and points into the bytes that it was given.
 */
export class RecordView {
  readonly wire: WireCursor = new WireCursor();
  readonly slots: Slot[] = [];
  readonly mask: Span = new Span();
  slotCount = 0;
  /** Equal for records whose observations have the same kinds and shapes. */
  signature = 0;
  isBare = false;
  hasTextOrMemory = false;
  reward = 0;
  groupReward = 0;
  groupId = 0;
  agentId = 0;
  isDone = false;
  maxStepReached = false;
  marks = 0;
  /** Whether the action is in the fields of 0.23 and later, which keep its two kinds apart. */
  hasTypedAction = false;
  actionLength = 0;
  discreteCount = 0;

  readonly #vectorAction = new Span();
  readonly #continuousAction = new Span();
  readonly #discreteAction: number[] = [];
  /** Whichever of the two holds the action's floats. */
  #floatAction = this.#vectorAction;
  #hasScalarFields = false;

  actionValue(index: number): number {
    const floats = this.#floatAction;
    return index < floats.count
      ? this.floatAt(floats, index)
      : this.#discreteAction[index - floats.count]!;
  }

  floatAt(span: Span, index: number): number {
    return this.wire.view.getFloat32(span.offset + index * span.stride, true);
  }

  isForbidden(choice: number): boolean {
    return this.wire.bytes[this.mask.offset + choice * this.mask.stride] !== 0;
  }

  bytesOf(slot: Slot): Uint8Array {
    return this.wire.bytes.subarray(slot.offset, slot.offset + slot.count);
  }

  /** Parses a stored record, pair or bare. Both can start with the same byte, so it tries each. */
  parseRecord(bytes: Uint8Array, start: number, end: number): boolean {
    this.#reset(bytes, start, end, false);
    let isWhole = this.#readPair();
    if (!isWhole) {
      this.#reset(bytes, start, end, true);
      this.#readInfo(end);
      isWhole = !this.wire.failed && this.#hasScalarFields && this.slotCount > 0;
    }
    this.hasTypedAction = this.#continuousAction.count + this.discreteCount > 0;
    this.#floatAction = this.hasTypedAction ? this.#continuousAction : this.#vectorAction;
    this.actionLength = this.#floatAction.count + this.discreteCount;
    return isWhole;
  }

  /** Parses an agent's entry in a live message. */
  parseEntry(bytes: Uint8Array): boolean {
    this.#reset(bytes, 0, bytes.length, false);
    this.#readInfo(bytes.length);
    return !this.wire.failed;
  }

  #reset(bytes: Uint8Array, start: number, end: number, isBare: boolean): void {
    this.wire.open(bytes, start, end);
    this.isBare = isBare;
    this.signature = isBare ? 1 : 2;
    this.slotCount = this.mask.count = this.marks = 0;
    this.#vectorAction.count = this.#continuousAction.count = this.discreteCount = 0;
    this.reward = this.groupReward = this.groupId = this.agentId = 0;
    this.isDone = this.maxStepReached = this.hasTextOrMemory = this.#hasScalarFields = false;
  }

  #readPair(): boolean {
    const { wire } = this;
    let infos = 0;
    while (wire.hasMoreBefore(wire.end)) {
      const tag = wire.int32();
      if (tag === PairTag.Info && infos++ === 0) this.#readInfo(wire.delimitedEnd());
      else if (tag === PairTag.Action) this.#readAction(wire.delimitedEnd());
      else return false;
    }
    return !wire.failed && infos === 1;
  }

  #readInfo(end: number): void {
    const { wire } = this;
    while (wire.hasMoreBefore(end)) {
      const tag = wire.int32();
      if (tag >= InfoTag.Action && tag <= InfoTag.Id) this.#hasScalarFields = true;
      switch (tag) {
        case InfoTag.Observation:
          this.#readObservation(wire.delimitedEnd());
          break;
        case InfoTag.Reward:
          this.reward = wire.float();
          break;
        case InfoTag.Id:
          this.agentId = wire.int32();
          break;
        case InfoTag.Done:
          this.isDone = wire.int32() !== 0;
          break;
        case InfoTag.MaxStepReached:
          this.maxStepReached = wire.int32() !== 0;
          break;
        case InfoTag.Mask:
        case InfoTag.MaskUnpacked:
          wire.elements(tag, 1, this.mask);
          break;
        case InfoTag.GroupId:
          this.groupId = wire.int32();
          break;
        case InfoTag.GroupReward:
          this.groupReward = wire.float();
          break;
        case InfoTag.Marks:
          this.marks = wire.int32();
          break;
        default:
          this.#readOldField(tag);
      }
    }
  }

  /** The fields that left the format with 0.12. */
  #readOldField(tag: number): void {
    const { wire } = this;
    if (tag === InfoTag.Vector || tag === InfoTag.VectorUnpacked) {
      const last = this.slots[this.slotCount - 1];
      const slot = last?.field === 'vector' ? last : this.#addSlot('vector');
      wire.elements(tag, 4, slot);
      this.#sign(slot.count);
    } else if (tag === InfoTag.Image) {
      this.#readPng(this.#addSlot('image'));
    } else if (tag === InfoTag.Action || tag === InfoTag.ActionUnpacked) {
      wire.elements(tag, 4, this.#vectorAction);
    } else {
      this.hasTextOrMemory ||=
        tag === InfoTag.Text || tag === InfoTag.TextAction || tag === InfoTag.Memories;
      wire.skip(tag);
    }
  }

  #readObservation(end: number): void {
    const { wire } = this;
    const slot = this.#addSlot('observation');
    slot.messageStart = wire.position;
    slot.messageEnd = end;
    while (wire.hasMoreBefore(end)) {
      const tag = wire.int32();
      if (tag === ObservationTag.Shape || tag === ObservationTag.ShapeUnpacked) {
        const shapeEnd = wire.varintsEnd(tag);
        while (wire.position < shapeEnd && !wire.failed) this.#sign(wire.int32());
      } else if (tag === ObservationTag.FloatData) {
        this.#readFloatData(wire.delimitedEnd(), slot);
      } else if (tag === ObservationTag.Png) {
        this.#readPng(slot);
      } else {
        wire.skip(tag);
      }
    }
    if (!slot.isPng) this.#sign(slot.count);
  }

  #readFloatData(end: number, slot: Slot): void {
    const { wire } = this;
    if (slot.isPng) wire.failed = true;
    while (wire.hasMoreBefore(end)) {
      const tag = wire.int32();
      if (tag === FloatDataTag.Data || tag === FloatDataTag.DataUnpacked) {
        wire.elements(tag, 4, slot);
      } else {
        wire.skip(tag);
      }
    }
  }

  #readPng(slot: Slot): void {
    slot.isPng = true;
    this.wire.elements(ObservationTag.Png, 1, slot);
    this.#sign(-1);
  }

  #readAction(end: number): void {
    const { wire } = this;
    while (wire.hasMoreBefore(end)) {
      const tag = wire.int32();
      if (tag === ActionTag.Continuous || tag === ActionTag.ContinuousUnpacked) {
        wire.elements(tag, 4, this.#continuousAction);
      } else if (tag === ActionTag.Discrete || tag === ActionTag.DiscreteUnpacked) {
        const valuesEnd = wire.varintsEnd(tag);
        while (wire.position < valuesEnd && !wire.failed) {
          this.#discreteAction[this.discreteCount++] = wire.int32();
          if (this.discreteCount > LIMITS.actionValues) wire.failed = true;
        }
      } else if (tag === ActionTag.Vector || tag === ActionTag.VectorUnpacked) {
        wire.elements(tag, 4, this.#vectorAction);
      } else {
        wire.skip(tag);
      }
    }
  }

  #addSlot(field: Slot['field']): Slot {
    if (this.slotCount === LIMITS.sensors) this.wire.failed = true;
    const slot = (this.slots[this.slotCount++] ??= new Slot());
    slot.field = field;
    slot.isPng = false;
    slot.count = 0;
    this.#sign(-2);
    return slot;
  }

  #sign(value: number): void {
    this.signature = Math.imul(this.signature ^ value, 0x01000193);
  }
}
