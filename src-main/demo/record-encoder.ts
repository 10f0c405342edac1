import { proto } from './messages.ts';
import { End, type BehaviorSpec, type Chunk, type Sensor } from './model.ts';
import { actionWidth, maskWidth, valueCount } from './spec.ts';
import {
  ActionTag,
  BY_MODEL_MARK,
  CUT_OFF_MARK,
  FloatDataTag,
  InfoTag,
  ObservationTag,
  PairTag,
} from './tags.ts';
import { BULK_FLOATS } from './wire.ts';

/** More than the tags, lengths and scalar fields around one record's arrays can take. */
const FRAMING_BYTES = 96;
const MAX_VARINT_BYTES = 10;
const PNG_COMPRESSION = 1;

interface SensorFields {
  /** Floats in one frame; 0 for PNGs. */
  readonly width: number;
  /** All fields but the values, which are the same in every record. */
  readonly declaration: Uint8Array;
}

/**
 * Encodes frames as records. It writes backwards, so that each length is known by the time its
 * prefix is due, and nothing is measured twice or moved.
 */
export class RecordEncoder {
  readonly #spec: BehaviorSpec;
  readonly #actionScale: number;
  readonly #sensors: readonly SensorFields[];
  readonly #actionWidth: number;
  readonly #maskWidth: number;
  /** The action of the previous chunk's last frame. */
  #carriedAction: Float32Array;
  #bytes = new Uint8Array();
  #view = new DataView(this.#bytes.buffer);
  #position = 0;

  constructor(spec: BehaviorSpec, actionScale: number) {
    this.#spec = spec;
    this.#actionScale = actionScale;
    this.#sensors = spec.sensors.map(sensorFields);
    this.#actionWidth = actionWidth(spec);
    this.#maskWidth = maskWidth(spec.actions);
    this.#carriedAction = new Float32Array(this.#actionWidth);
  }

  /** The records of the next chunk. The bytes are valid until the next call. */
  encode(chunk: Chunk): Uint8Array {
    this.#reserve(chunk);
    const width = this.#actionWidth;
    const bits = chunk.observations.map((column) =>
      Array.isArray(column)
        ? column
        : new Int32Array(column.buffer, column.byteOffset, column.length),
    );
    for (let row = chunk.length - 1; row >= 0; row--) {
      const end = this.#position;
      // The official loader trains on terminal records too, so they repeat the last action.
      if (chunk.ends[row] === End.None) this.#action(chunk.actions, row * width);
      else if (row > 0) this.#action(chunk.actions, (row - 1) * width);
      else this.#action(this.#carriedAction, 0);
      this.#info(chunk, bits, row);
      this.#varint(end - this.#position);
    }
    this.#carriedAction = chunk.actions.slice((chunk.length - 1) * width);
    return this.#bytes.subarray(this.#position);
  }

  #reserve(chunk: Chunk): void {
    const perFrame = FRAMING_BYTES + MAX_VARINT_BYTES * this.#actionWidth + this.#maskWidth;
    let size = chunk.length * perFrame;
    chunk.observations.forEach((column, sensor) => {
      size += chunk.length * (FRAMING_BYTES + this.#sensors[sensor]!.declaration.length);
      size += Array.isArray(column)
        ? column.reduce((sum, png) => sum + png.length, 0)
        : column.byteLength;
    });
    if (size > this.#bytes.length) {
      this.#bytes = new Uint8Array(size);
      this.#view = new DataView(this.#bytes.buffer);
    }
    this.#position = this.#bytes.length;
  }

  #action(values: Float32Array, start: number): void {
    const end = this.#position;
    const firstDiscrete = start + this.#spec.actionCounts.continuous;
    const last = start + this.#actionWidth - 1;
    let areChoices = true;
    for (let index = last; index >= firstDiscrete; index--) {
      areChoices &&= values[index] === (values[index]! | 0);
    }
    if (areChoices) {
      for (let index = last; index >= firstDiscrete; index--) this.#varint(values[index]!);
      if (this.#position < end) this.#delimit(ActionTag.Discrete, end);
    } else {
      // Old games put fractions in discrete actions. Only the old field can keep them.
      for (let index = last; index >= firstDiscrete; index--) this.#float(values[index]!);
    }
    const continuousEnd = this.#position;
    for (let index = firstDiscrete - 1; index >= start; index--) {
      this.#float(values[index]! * this.#actionScale);
    }
    if (!areChoices) this.#delimit(ActionTag.Vector, end);
    else if (firstDiscrete > start) this.#delimit(ActionTag.Continuous, continuousEnd);
    this.#delimit(PairTag.Action, end);
  }

  #info(chunk: Chunk, bits: readonly (Int32Array | Uint8Array[])[], row: number): void {
    const end = this.#position;
    const ending = chunk.ends[row]!;
    const marks =
      (ending === End.CutOff ? CUT_OFF_MARK : 0) | (chunk.byModel[row] ? BY_MODEL_MARK : 0);
    this.#intField(InfoTag.Marks, marks | chunk.missing[row]!);
    this.#floatField(InfoTag.GroupReward, chunk.groupRewards[row]!);
    this.#intField(InfoTag.GroupId, chunk.groupIds[row]!);
    for (let sensor = bits.length - 1; sensor >= 0; sensor--) {
      this.#observation(this.#sensors[sensor]!, bits[sensor]!, row);
    }
    this.#mask(chunk.masks, row * this.#maskWidth);
    this.#intField(InfoTag.Id, chunk.agentIds[row]!);
    this.#intField(InfoTag.MaxStepReached, Number(ending > End.Terminated));
    this.#intField(InfoTag.Done, Number(ending !== End.None));
    this.#floatField(InfoTag.Reward, chunk.rewards[row]!);
    this.#delimit(PairTag.Info, end);
  }

  #observation(
    { width, declaration }: SensorFields,
    column: Int32Array | Uint8Array[],
    row: number,
  ): void {
    const end = this.#position;
    if (Array.isArray(column)) {
      this.#raw(column[row]!);
      this.#delimit(ObservationTag.Png, end);
    } else {
      this.#floats(column, row * width, width);
      this.#delimit(FloatDataTag.Data, end);
      this.#delimit(ObservationTag.FloatData, end);
    }
    this.#raw(declaration);
    this.#delimit(InfoTag.Observation, end);
  }

  #mask(masks: Uint8Array, start: number): void {
    const end = this.#position;
    let forbidden = 0;
    for (let index = start; index < start + this.#maskWidth; index++) forbidden |= masks[index]!;
    if (!forbidden) return;
    this.#raw(masks.subarray(start, start + this.#maskWidth));
    this.#delimit(InfoTag.Mask, end);
  }

  /** Makes all that was written since `end` one field. */
  #delimit(tag: number, end: number): void {
    this.#varint(end - this.#position);
    this.#bytes[--this.#position] = tag;
  }

  #intField(tag: number, value: number): void {
    if (value === 0) return;
    this.#varint(value);
    this.#varint(tag);
  }

  #floatField(tag: number, value: number): void {
    if (Object.is(value, 0)) return;
    this.#float(value);
    this.#bytes[--this.#position] = tag;
  }

  #float(value: number): void {
    this.#view.setFloat32((this.#position -= 4), value, true);
  }

  #floats(bits: Int32Array, start: number, count: number): void {
    if (count >= BULK_FLOATS) {
      this.#raw(new Uint8Array(bits.buffer, bits.byteOffset + 4 * start, 4 * count));
      return;
    }
    const view = this.#view;
    const position = (this.#position -= 4 * count);
    for (let index = 0; index < count; index++)
      view.setInt32(position + 4 * index, bits[start + index]!, true);
  }

  #raw(bytes: Uint8Array): void {
    this.#bytes.set(bytes, (this.#position -= bytes.length));
  }

  #varint(value: number): void {
    if (value >= 0 && value < 0x80) this.#bytes[--this.#position] = value;
    else this.#longVarint(value);
  }

  #longVarint(value: number): void {
    // A negative number is extended to 64 bits, which the signed shift supplies.
    const length = value < 0 ? MAX_VARINT_BYTES : Math.ceil((32 - Math.clz32(value | 1)) / 7);
    const start = (this.#position -= length);
    for (let index = 0; index < length - 1; index++, value >>= 7) {
      this.#bytes[start + index] = value | 0x80;
    }
    this.#bytes[start + length - 1] = value < 0 ? 1 : value;
  }
}

/** A sensor's ObservationProto without its values. */
export function declareSensor(sensor: Sensor): proto.ObservationProto.$Properties {
  return {
    shape: [...sensor.shape],
    compressionType: sensor.encoding === 'png' ? PNG_COMPRESSION : 0,
    compressedChannelMapping: [...sensor.channelMapping],
    dimensionProperties: [...sensor.dimensionProperties],
    observationType: Number(sensor.isGoal),
    name: sensor.name,
  };
}

function sensorFields(sensor: Sensor): SensorFields {
  return {
    width: sensor.encoding === 'png' ? 0 : valueCount(sensor.shape),
    declaration: proto.ObservationProto.encode(declareSensor(sensor)).finish(),
  };
}
