import { End, type BehaviorSpec, type Chunk, type ObservationColumn } from './model.ts';
import type { RecordView } from './record.ts';
import { actionWidth, maskWidth, valueCount } from './spec.ts';
import { BULK_FLOATS } from './wire.ts';

const CHUNK_FRAMES = 4096;
const CHUNK_BYTES = 2 ** 21;
/** A seek reads a whole chunk, and this much comes with one read of the disk. */
const CHUNK_IMAGE_BYTES = 2 ** 19;
/** One record can yield a step and a final frame, which `isFull` leaves room for. */
const FRAMES_PER_RECORD = 2;

/** The columns that hold one number a frame. */
const SCALARS = [
  'rewards',
  'groupRewards',
  'groupIds',
  'agentIds',
  'byModel',
  'ends',
  'missing',
] as const;

/** Fills chunks frame by frame. Each `add` starts a frame, and the setters complete it. */
export class ChunkBuilder {
  readonly #spec: BehaviorSpec;
  readonly #widths: readonly number[];
  readonly #actionWidth: number;
  readonly #maskWidth: number;
  readonly #capacity: number;
  #columns: Omit<Chunk, 'start' | 'length'>;
  /** The float columns as integers, so that values are copied bit for bit. */
  #bits: Int32Array[] = [];
  #start: number;
  #length = 0;
  #imageBytes = 0;

  constructor(spec: BehaviorSpec, start = 0, maxFrames: number = CHUNK_FRAMES) {
    this.#spec = spec;
    this.#start = start;
    this.#widths = spec.sensors.map(({ encoding, shape }) =>
      encoding === 'png' ? 0 : valueCount(shape),
    );
    this.#actionWidth = actionWidth(spec);
    this.#maskWidth = maskWidth(spec.actions);
    const floats = this.#widths.reduce((sum, width) => sum + width, this.#actionWidth);
    const fitting = Math.floor(CHUNK_BYTES / (4 * floats + this.#maskWidth + 1));
    this.#capacity = Math.min(CHUNK_FRAMES, maxFrames, fitting) + FRAMES_PER_RECORD;
    this.#columns = this.#allocate();
  }

  /** The index that the next frame gets. */
  get nextFrame(): number {
    return this.#start + this.#length;
  }

  get isEmpty(): boolean {
    return this.#length === 0;
  }

  get isFull(): boolean {
    return (
      this.#length + FRAMES_PER_RECORD > this.#capacity || this.#imageBytes >= CHUNK_IMAGE_BYTES
    );
  }

  /** Starts a frame with the observation, mask and ids of a record. */
  addRecord(record: RecordView, slotIndexes: readonly number[]): void {
    const row = this.#length++;
    const { observations, masks, groupIds, agentIds } = this.#columns;
    const { bytes, view } = record.wire;
    for (let sensor = 0; sensor < slotIndexes.length; sensor++) {
      const slot = record.slots[slotIndexes[sensor]!]!;
      if (slot.isPng) {
        this.#addImage(observations[sensor]!, record.bytesOf(slot));
        continue;
      }
      const bits = this.#bits[sensor]!;
      const { count, stride, offset } = slot;
      if (stride === 4 && count >= BULK_FLOATS) {
        new Uint8Array(bits.buffer).set(
          bytes.subarray(offset, offset + 4 * count),
          4 * row * count,
        );
        continue;
      }
      for (let to = row * count, from = offset; to < (row + 1) * count; to++, from += stride) {
        bits[to] = view.getInt32(from, true);
      }
    }
    // The trainer, too, takes a mask of another length for none.
    for (
      let choice = 0;
      record.mask.count === this.#maskWidth && choice < this.#maskWidth;
      choice++
    ) {
      masks[row * this.#maskWidth + choice] = Number(record.isForbidden(choice));
    }
    groupIds[row] = record.groupId;
    agentIds[row] = record.agentId;
  }

  /** Starts a frame as a whole copy of another. */
  addFrame(chunk: Chunk, from: number): void {
    const row = this.#length++;
    const columns = this.#columns;
    chunk.observations.forEach((column, sensor) => {
      const target = columns.observations[sensor]!;
      if (Array.isArray(column)) this.#addImage(target, column[from]!);
      else copyRow(column, from, target as Float32Array, row, this.#widths[sensor]!);
    });
    copyRow(chunk.actions, from, columns.actions, row, this.#actionWidth);
    copyRow(chunk.masks, from, columns.masks, row, this.#maskWidth);
    for (const name of SCALARS) columns[name][row] = chunk[name][from]!;
  }

  setAction(index: number, value: number): void {
    this.#columns.actions[(this.#length - 1) * this.#actionWidth + index] = value;
  }

  setByModel(isByModel: boolean): void {
    this.#columns.byModel[this.#length - 1] = Number(isByModel);
  }

  setRewards(reward: number, groupReward: number): void {
    this.#columns.rewards[this.#length - 1] = reward;
    this.#columns.groupRewards[this.#length - 1] = groupReward;
  }

  /** Makes the frame its episode's last, or with `End.None` only marks what it lacks. */
  setEnd(end: End, missing: number): void {
    const row = this.#length - 1;
    this.#columns.ends[row] = end;
    this.#columns.missing[row] = missing;
    if (end === End.None) return;
    this.#columns.byModel[row] = 0;
    this.#columns.actions.fill(0, row * this.#actionWidth, (row + 1) * this.#actionWidth);
  }

  /** Hands over the frames so far and starts an empty chunk. */
  take(): Chunk {
    const length = this.#length;
    const { observations, actions, masks, ...scalars } = this.#columns;
    const chunk: Chunk = {
      start: this.#start,
      length,
      observations: observations.map((column, sensor) =>
        Array.isArray(column) ? column : column.subarray(0, length * this.#widths[sensor]!),
      ),
      actions: actions.subarray(0, length * this.#actionWidth),
      masks: masks.subarray(0, length * this.#maskWidth),
      rewards: scalars.rewards.subarray(0, length),
      groupRewards: scalars.groupRewards.subarray(0, length),
      groupIds: scalars.groupIds.subarray(0, length),
      agentIds: scalars.agentIds.subarray(0, length),
      byModel: scalars.byModel.subarray(0, length),
      ends: scalars.ends.subarray(0, length),
      missing: scalars.missing.subarray(0, length),
    };
    this.#start += length;
    this.#length = this.#imageBytes = 0;
    this.#columns = this.#allocate();
    return chunk;
  }

  #addImage(column: ObservationColumn, png: Uint8Array): void {
    (column as Uint8Array[]).push(png);
    this.#imageBytes += png.length;
  }

  #allocate(): Omit<Chunk, 'start' | 'length'> {
    const rows = this.#capacity;
    this.#bits = this.#widths.map((width) => new Int32Array(rows * width));
    return {
      observations: this.#spec.sensors.map(({ encoding }, sensor) =>
        encoding === 'png' ? [] : new Float32Array(this.#bits[sensor]!.buffer),
      ),
      actions: new Float32Array(rows * this.#actionWidth),
      masks: new Uint8Array(rows * this.#maskWidth),
      rewards: new Float32Array(rows),
      groupRewards: new Float32Array(rows),
      groupIds: new Int32Array(rows),
      agentIds: new Int32Array(rows),
      byModel: new Uint8Array(rows),
      ends: new Uint8Array(rows),
      missing: new Uint8Array(rows),
    };
  }
}

function copyRow<Column extends Float32Array | Uint8Array>(
  source: Column,
  from: number,
  target: Column,
  to: number,
  width: number,
): void {
  target.set(source.subarray(from * width, (from + 1) * width), to * width);
}
