import { End, Missing, type Chunk, type Recording } from '../demo/model.ts';
import { misfit } from './misfit.ts';
import type { Handlers } from './operations.ts';

export const REWARD_EDITS: Handlers<'scale-rewards' | 'replace-rewards', Recording, Recording> = {
  'scale-rewards': (operation, recording) =>
    mapChunks(recording, (chunk, followsStep) => {
      const { factor, offset = 0 } = operation;
      // A stand-in for a reward that was never stored stays zero.
      const isEarned = (row: number): boolean =>
        followsStep(row) && !(chunk.missing[row]! & Missing.Reward);
      const rewards = chunk.rewards.map(
        (reward, row) => reward * factor + (isEarned(row) ? offset : 0),
      );
      const groupRewards = chunk.groupRewards.map((reward) => reward * factor);
      if (!rewards.every(Number.isFinite) || !groupRewards.every(Number.isFinite)) {
        throw misfit(operation, 'a reward becomes too large to store');
      }
      return { ...chunk, rewards, groupRewards };
    }),

  'replace-rewards': ({ step, final = step }, recording) =>
    mapChunks(recording, (chunk, followsStep) => ({
      ...chunk,
      rewards: chunk.rewards.map((_, row) => {
        if (!followsStep(row)) return 0;
        return chunk.ends[row] === End.Terminated ? final : step;
      }),
      missing: chunk.missing.map((missing) => missing & ~Missing.Reward),
    })),
};

/** `followsStep` is false on the first frame of an episode, which no action led to. */
function mapChunks(
  { spec, chunks }: Recording,
  change: (chunk: Chunk, followsStep: (row: number) => boolean) => Chunk,
): Recording {
  function* changed(): Generator<Chunk> {
    let endBefore: number = End.CutOff;
    for (const chunk of chunks) {
      yield change(chunk, (row) => (chunk.ends[row - 1] ?? endBefore) === End.None);
      endBefore = chunk.ends.at(-1)!;
    }
  }
  return { spec, chunks: changed() };
}
