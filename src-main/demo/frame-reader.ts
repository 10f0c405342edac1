import type { ByteSource } from './byte-source.ts';
import { ChunkBuilder } from './chunk-builder.ts';
import type { Dialect } from './dialect.ts';
import { fileChanged } from './errors.ts';
import { End, Missing, type BehaviorSpec, type Chunk } from './model.ts';
import { RangeList, type Range } from './ranges.ts';
import { RecordCursor } from './record-cursor.ts';
import { RecordView } from './record.ts';
import type { SensorMap } from './sensors.ts';
import { actionWidth } from './spec.ts';
import { BY_MODEL_MARK, CUT_OFF_MARK } from './tags.ts';

/** All that it takes to read a surveyed file. Plain data, so it can cross to another thread. */
export interface ReadPlan {
  readonly spec: BehaviorSpec;
  readonly sensorMap: SensorMap;
  readonly dialect: Dialect;
  /** Byte ranges of whole records. */
  readonly runs: readonly Range[];
  readonly records: number;
}

/** Where a chunk starts, for reading on from there. */
export interface Bookmark {
  readonly frame: number;
  readonly offset: number;
  readonly isMidEpisode: boolean;
}

/** Places where records could not all become frames. */
export type SeamKind =
  | 'gap'
  | 'other-shape'
  | 'other-action-length'
  | 'id-change'
  | 'repeated-done'
  | 'lost-last-action'
  | 'no-whole-step';

export interface Seam {
  count: number;
  /** The frames just before. */
  readonly frames: RangeList;
}

/** Turns records into frames. Every difference between eras ends here. */
export class FrameReader {
  readonly seams: Map<SeamKind, Seam> = new Map();
  /** Told of each step's own record, whose action may be the one of the step before. */
  onStep?: (frame: number, record: RecordView) => void;
  readonly #plan: ReadPlan;
  readonly #cursor: RecordCursor;
  readonly #builder: ChunkBuilder;
  readonly #actionWidth: number;
  #record = new RecordView();
  #next = new RecordView();
  #run: number;
  #offset: number;
  /** Where `#record` ends; 0 until it is read. */
  #recordEnd = 0;
  #isMidEpisode: boolean;
  /** The kind of the record before, if there is one in this run. */
  #previous: 'decision' | 'done' | undefined;

  constructor(source: ByteSource, plan: ReadPlan, from?: Bookmark) {
    this.#plan = plan;
    this.#cursor = new RecordCursor(source);
    this.#builder = new ChunkBuilder(plan.spec, from?.frame, 2 * plan.records);
    this.#actionWidth = actionWidth(plan.spec);
    this.#offset = from?.offset ?? 0;
    this.#isMidEpisode = from?.isMidEpisode ?? false;
    this.#run = plan.runs.findIndex(({ end }) => end > this.#offset);
  }

  /** Where the next chunk starts. */
  get bookmark(): Bookmark {
    const frame = this.#builder.nextFrame;
    return { frame, offset: this.#offset, isMidEpisode: this.#isMidEpisode };
  }

  nextChunk(): Chunk | undefined {
    const { runs } = this.#plan;
    for (let run = runs[this.#run]; run && !this.#builder.isFull; run = runs[this.#run]) {
      this.#offset = Math.max(this.#offset, run.start);
      this.#advance(run.end);
      if (this.#offset === run.end && ++this.#run < runs.length) this.#noteSeam('gap');
    }
    return this.#builder.isEmpty ? undefined : this.#builder.take();
  }

  *[Symbol.iterator](): Generator<Chunk> {
    for (let chunk = this.nextChunk(); chunk; chunk = this.nextChunk()) yield chunk;
  }

  /** Converts one record, looking one ahead. */
  #advance(runEnd: number): void {
    const record = this.#record;
    const next = this.#next;
    this.#offset = this.#recordEnd || this.#read(this.#offset, record);
    const hasNext = this.#offset < runEnd;
    this.#recordEnd = hasNext ? this.#read(this.#offset, next) : 0;
    this.#convert(record, hasNext ? next : undefined);
    this.#previous = !hasNext ? undefined : record.isDone ? 'done' : 'decision';
    this.#record = next;
    this.#next = record;
  }

  #read(offset: number, into: RecordView): number {
    if (this.#cursor.read(offset, into)) return this.#cursor.end;
    throw fileChanged();
  }

  #convert(record: RecordView, following: RecordView | undefined): void {
    const { dialect, sensorMap } = this.#plan;
    if (record.signature !== sensorMap.signature) {
      this.#noteSeam('other-shape');
    } else if (record.isDone && !dialect.doneStartsNextEpisode) {
      // The decision before it has taken it as a final frame, if there was one.
      if (this.#previous !== 'decision') {
        this.#noteSeam(this.#previous === 'done' ? 'repeated-done' : 'no-whole-step');
      }
    } else {
      const changesAgent = dialect.idsMarkEpisodes && following?.agentId !== record.agentId;
      const continues = following?.signature === sensorMap.signature && !changesAgent;
      this.#convertDecision(record, continues ? following : undefined);
      if (following && changesAgent) this.#noteSeam('id-change');
    }
  }

  #convertDecision(record: RecordView, next: RecordView | undefined): void {
    const { dialect } = this.#plan;
    const actor = dialect.isLate ? next : record;
    if (next?.isDone && dialect.losesLastAction) {
      this.#endWithoutAction(record, next);
      this.#noteSeam('lost-last-action');
    } else if (actor?.actionLength === this.#actionWidth) {
      this.#addStep(record, actor);
      if (!next || next.isDone) this.#addFinalFrame(record, next);
    } else {
      this.#endWithoutAction(record, next?.isDone ? next : undefined);
      // Unity's conversions end on a record without an action, which is no fault.
      if (actor && (next || actor.actionLength > 0)) this.#noteSeam('other-action-length');
    }
  }

  #addStep(record: RecordView, actor: RecordView): void {
    const { spec, dialect, sensorMap } = this.#plan;
    const builder = this.#builder;
    this.onStep?.(builder.nextFrame, record);
    builder.addRecord(record, sensorMap.slotIndexes);
    // A done record's reward belongs to the episode that it ended.
    if (!record.isDone) builder.setRewards(record.reward, record.groupReward);
    for (let index = 0; index < this.#actionWidth; index++) {
      const scale = index < spec.actionCounts.continuous ? dialect.actionScale : 1;
      builder.setAction(index, actor.actionValue(index) / scale);
    }
    builder.setByModel((record.marks & BY_MODEL_MARK) !== 0);
    // An imported log may lack the reward of any step.
    builder.setEnd(End.None, record.marks & Missing.Reward);
    this.#isMidEpisode = true;
  }

  /** Ends the episode after the step of `record`, which stands in for what `done` lacks. */
  #addFinalFrame(record: RecordView, done: RecordView | undefined): void {
    const { dialect, sensorMap } = this.#plan;
    const builder = this.#builder;
    const hasObservation = done && !dialect.doneStartsNextEpisode;
    builder.addRecord(hasObservation ? done : record, sensorMap.slotIndexes);
    if (done) {
      const isStale = !hasObservation || dialect.losesFinalObservation;
      const marked = done.marks & (Missing.Observation | Missing.Reward);
      builder.setRewards(done.reward, done.groupReward);
      builder.setEnd(endOf(done), marked | (isStale ? Missing.Observation : 0));
    } else {
      builder.setEnd(End.CutOff, Missing.Observation | Missing.Reward);
    }
    this.#isMidEpisode = false;
  }

  /**
   * A record whose action is unknown ends its episode. If the episode ended on that very action,
   * its ending and reward move here, so that the return stays whole.
   */
  #endWithoutAction(record: RecordView, done: RecordView | undefined): void {
    if (!this.#isMidEpisode) {
      if (!record.isDone || done) this.#noteSeam('no-whole-step');
      return;
    }
    const builder = this.#builder;
    builder.addRecord(record, this.#plan.sensorMap.slotIndexes);
    builder.setRewards(
      record.reward + (done?.reward ?? 0),
      record.groupReward + (done?.groupReward ?? 0),
    );
    builder.setEnd(done ? endOf(done) : End.CutOff, 0);
    this.#isMidEpisode = false;
  }

  #noteSeam(kind: SeamKind): void {
    const seam = this.seams.get(kind) ?? { count: 0, frames: new RangeList() };
    seam.count++;
    seam.frames.add(Math.max(0, this.#builder.nextFrame - 1));
    this.seams.set(kind, seam);
  }
}

export function endOf(done: RecordView): End {
  if (done.marks & CUT_OFF_MARK) return End.CutOff;
  return done.maxStepReached ? End.Truncated : End.Terminated;
}
