import type { ByteSource } from '../demo/byte-source.ts';
import { ChunkBuilder } from '../demo/chunk-builder.ts';
import { RetakeError } from '../demo/errors.ts';
import { End, Missing, type BehaviorSpec, type Chunk } from '../demo/model.ts';
import { readJournal, type JournalStart } from './journal.ts';

interface IndexedTake {
  readonly offsets: number[];
  steps: number;
}

export interface KeptTakes {
  readonly spec: BehaviorSpec;
  readonly takes: readonly IndexedTake[];
}

export interface JournalIndex {
  readonly start: JournalStart;
  /** Only behaviours with something to save, in the order in which they appeared. */
  readonly behaviors: readonly KeptTakes[];
}

/** Finds the takes that are kept, and those that a crash left open. */
export function indexJournal(source: ByteSource): JournalIndex {
  let start: JournalStart | undefined;
  const behaviors = new Map<number, { spec: BehaviorSpec; takes: Map<number, IndexedTake> }>();
  const discarded = new Set<number>();
  for (const { entry, offset } of readJournal(source)) {
    if (entry.type === 'start') start = entry;
    if (entry.type === 'behavior')
      behaviors.set(entry.behavior, { spec: entry.spec, takes: new Map() });
    if (entry.type === 'verdict') discarded[entry.isKept ? 'delete' : 'add'](entry.take);
    if (entry.type !== 'frames') continue;
    const takes = behaviors.get(entry.behavior)?.takes;
    const take = takes?.get(entry.take) ?? { offsets: [], steps: 0 };
    take.offsets.push(offset);
    take.steps += entry.chunk.length - Number(isFinished(entry.chunk));
    takes?.set(entry.take, take);
  }
  if (!start) {
    throw new RetakeError(
      'not-a-journal',
      'This is no unfinished recording.',
      'Choose a .retake-journal file.',
    );
  }
  const kept = [...behaviors.values()].map(({ spec, takes }) => ({
    spec,
    takes: [...takes].filter(([id]) => !discarded.has(id)).map(([, take]) => take),
  }));
  return { start, behaviors: kept.filter(({ takes }) => takes.length > 0) };
}

/** The frames of a behaviour's takes, one whole take after another. */
export function* takeChunks(source: ByteSource, { spec, takes }: KeptTakes): Generator<Chunk> {
  for (const { offsets } of takes) {
    let last: Chunk | undefined;
    for (const offset of offsets) {
      const [read] = readJournal(source, offset, 0);
      if (read?.entry.type === 'frames') yield (last = read.entry.chunk);
    }
    if (!last || isFinished(last)) continue;
    const builder = new ChunkBuilder(spec, 0, 1);
    builder.addFrame(last, last.length - 1);
    builder.setRewards(0, 0);
    builder.setEnd(End.CutOff, Missing.Observation | Missing.Reward);
    yield builder.take();
  }
}

function isFinished(chunk: Chunk): boolean {
  return chunk.ends[chunk.length - 1] !== End.None;
}
