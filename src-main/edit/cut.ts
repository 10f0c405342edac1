import { ChunkBuilder } from '../demo/chunk-builder.ts';
import { End, Missing, type Chunk, type Recording } from '../demo/model.ts';
import { RangeCursor, sizeOf, type Ranges } from '../demo/ranges.ts';

export interface Cuts {
  /** Frames to take out whole. */
  readonly frames?: Ranges;
  /** Frames whose action goes. The observation may still end an episode. */
  readonly actions?: Ranges;
  /** Frames that end one episode and start the next, so that no step is lost. They rise. */
  readonly breaks?: readonly number[];
}

/** Takes steps out. Each cut ends an episode, so no transition is made up across it. */
export function cut(recording: Recording, cuts: Cuts): Recording {
  const { frames = [], actions = [], breaks = [] } = cuts;
  if (sizeOf(frames) + sizeOf(actions) + breaks.length === 0) return recording;
  return { spec: recording.spec, chunks: cutChunks(recording, { frames, actions, breaks }) };
}

function* cutChunks({ spec, chunks }: Recording, cuts: Required<Cuts>): Generator<Chunk> {
  const droppedFrames = new RangeCursor(cuts.frames);
  const droppedActions = new RangeCursor(cuts.actions);
  let nextBreak = 0;
  const builder = new ChunkBuilder(spec);
  let lastStep: { chunk: Chunk; row: number } | undefined;
  let isMidEpisode = false;

  for (const chunk of chunks) {
    for (let row = 0; row < chunk.length; row++) {
      const frame = chunk.start + row;
      const end = chunk.ends[row] as End;
      const isDropped = droppedFrames.covers(frame);
      const isStep = !isDropped && end === End.None && !droppedActions.covers(frame);
      const isBreak = frame === cuts.breaks[nextBreak];
      if (isBreak) nextBreak++;
      if (lastStep && (!isStep || isBreak)) {
        // The step before a dropped frame is sound, so its own observation stands in as the last.
        const final = isDropped ? lastStep : { chunk, row };
        builder.addFrame(final.chunk, final.row);
        const rewards = [chunk.rewards[row]!, chunk.groupRewards[row]!] as const;
        const hasRewards = rewards.every(Number.isFinite);
        builder.setRewards(...(hasRewards ? rewards : ([0, 0] as const)));
        builder.setEnd(
          end === End.None ? End.CutOff : end,
          chunk.missing[row]! |
            (isDropped ? Missing.Observation : 0) |
            (hasRewards ? 0 : Missing.Reward),
        );
        lastStep = undefined;
      }
      if (isStep) {
        builder.addFrame(chunk, row);
        // This reward was earned by a step on the other side of the cut.
        if (isMidEpisode && !lastStep) builder.setRewards(0, 0);
        lastStep = { chunk, row };
      }
      isMidEpisode = end === End.None;
      if (builder.isFull) yield builder.take();
    }
  }
  if (!builder.isEmpty) yield builder.take();
}
