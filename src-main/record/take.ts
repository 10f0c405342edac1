import { ChunkBuilder } from '../demo/chunk-builder.ts';
import { endOf } from '../demo/frame-reader.ts';
import { End, Missing, type Chunk } from '../demo/model.ts';
import type { RecordView } from '../demo/record.ts';
import type { Behavior, Entry } from '../unity/behaviors.ts';
import type { Decision } from './drivers.ts';

/** Small, since every agent has a chunk of its own in hand. */
const CHUNK_FRAMES = 128;

/** One agent's episode, as it is being played. */
export class Take {
  readonly id: number;
  readonly behavior: Behavior;
  /** Steps whose outcome has been seen. */
  steps = 0;
  totalReward: number;
  readonly #builder: ChunkBuilder;
  readonly #emit: (take: Take, chunk: Chunk) => void;
  /** The newest observation. It becomes a frame once it is known whether a step follows. */
  #latest: RecordView;
  #decision: Decision | undefined;

  constructor(id: number, { behavior, record }: Entry, emit: (take: Take, chunk: Chunk) => void) {
    this.id = id;
    this.behavior = behavior;
    this.totalReward = record.reward;
    this.#builder = new ChunkBuilder(behavior.spec, 0, CHUNK_FRAMES);
    this.#emit = emit;
    this.#latest = record;
  }

  /** The answer to the newest observation. */
  act(decision: Decision): void {
    this.#decision = decision;
  }

  /** What came of that action. Returns false if the observation before was never answered. */
  observe(record: RecordView): boolean {
    const isStep = this.#decision !== undefined;
    if (isStep) this.#addStep();
    else record.reward += this.#latest.reward;
    this.totalReward += isStep ? record.reward : record.reward - this.#latest.reward;
    this.#latest = record;
    if (this.#builder.isFull) this.flush();
    return isStep;
  }

  /**
   * Ends it on the newest observation. An action whose outcome never came is kept, with a stand-in
   * for that outcome, only if `keepsOpenAction`.
   */
  finish(options: { keepsOpenAction?: boolean; isObservationStale?: boolean }): End {
    const record = this.#latest;
    const end = record.isDone ? endOf(record) : End.CutOff;
    if (this.#decision && options.keepsOpenAction) {
      this.#addStep();
      this.#builder.addRecord(record, this.behavior.sensorMap.slotIndexes);
      this.#builder.setEnd(end, Missing.Observation | Missing.Reward);
    } else if (this.steps > 0) {
      this.#addFrame();
      this.#builder.setEnd(end, options.isObservationStale ? Missing.Observation : 0);
    }
    this.flush();
    return end;
  }

  flush(): void {
    if (!this.#builder.isEmpty) this.#emit(this, this.#builder.take());
  }

  #addStep(): void {
    this.#addFrame();
    this.#decision?.action.forEach((value, index) => {
      this.#builder.setAction(index, value);
    });
    this.#builder.setByModel(this.#decision?.isByModel ?? false);
    this.#decision = undefined;
    this.steps++;
  }

  #addFrame(): void {
    this.#builder.addRecord(this.#latest, this.behavior.sensorMap.slotIndexes);
    this.#builder.setRewards(this.#latest.reward, this.#latest.groupReward);
  }
}
