import { encodeBrain } from './brain.ts';
import type { ByteSink } from './byte-source.ts';
import { encodeHeader } from './header.ts';
import { proto } from './messages.ts';
import { End, type BehaviorSpec, type Chunk } from './model.ts';
import { RecordEncoder } from './record-encoder.ts';
import { layoutOf } from './spec.ts';
import { encodeStamp, type Stamp } from './stamp.ts';

export interface Totals {
  readonly steps: number;
  readonly episodes: number;
  readonly rewardSum: number;
}

/** Writes a current, aligned `.demo`. Until `close`, the bytes so far read as an unclosed file. */
export class DemoWriter {
  readonly #sink: ByteSink;
  readonly #name: string;
  readonly #encoder: RecordEncoder;
  #offset = 0;
  #frames = 0;
  #episodes = 0;
  #rewardSum = 0;

  /** `name` is what Unity's inspector shows. */
  constructor(sink: ByteSink, spec: BehaviorSpec, stamp: Stamp, name: string) {
    this.#sink = sink;
    this.#name = name;
    this.#encoder = new RecordEncoder(spec, stamp.actionScale);
    const brain = { ...encodeBrain(spec), retakeStamp: encodeStamp(stamp, layoutOf(spec)) };
    this.#append(this.#header());
    this.#append(proto.BrainParametersProto.encodeDelimited(brain).finish());
  }

  get totals(): Totals {
    const episodes = this.#episodes;
    return { steps: this.#frames - episodes, episodes, rewardSum: this.#rewardSum };
  }

  write(chunk: Chunk): void {
    this.#append(this.#encoder.encode(chunk));
    this.#frames += chunk.length;
    let rewardSum = this.#rewardSum;
    for (let row = 0; row < chunk.length; row++) {
      rewardSum += chunk.rewards[row]!;
      if (chunk.ends[row] !== End.None) this.#episodes++;
    }
    this.#rewardSum = rewardSum;
  }

  /** Fills in the header. No reader wants Unity's trailer, so there is none. */
  close(): Totals {
    this.#sink.write(this.#header(), 0);
    return this.totals;
  }

  #header(): Uint8Array {
    return encodeHeader({
      name: this.#name,
      records: this.#frames,
      episodes: this.#episodes,
      meanReward: this.#rewardSum / Math.max(1, this.#episodes),
    });
  }

  #append(bytes: Uint8Array): void {
    this.#sink.write(bytes, this.#offset);
    this.#offset += bytes.length;
  }
}
