import { episodesWhere, framesOf, totalRewardsOf } from '../../demo/episodes.ts';
import { End } from '../../demo/model.ts';
import { counted, listed, rounded } from '../../demo/words.ts';
import { type DataCheck } from '../check.ts';

const MIN_EPISODES = 8;
/** Tukey's fence for far outliers, in interquartile ranges. */
const FENCE = 3;
/** Where nearly all returns are equal, this share of the median is still no difference. */
const TOLERANCE = 0.5;

export const outlierReturns: DataCheck = () => ({
  conclude(episodes) {
    const finished = episodesWhere(
      episodes,
      ({ end, totalReward }) => end !== End.CutOff && Number.isFinite(totalReward),
    );
    if (finished.length < MIN_EPISODES) return [];
    const returns = totalRewardsOf(finished).sort();
    const quantile = (share: number): number => returns[Math.round(share * (returns.length - 1))]!;
    const [low, median, high] = [quantile(0.25), quantile(0.5), quantile(0.75)];
    const margin = Math.max(FENCE * (high - low), TOLERANCE * Math.abs(median));
    const outliers = episodesWhere(
      finished,
      ({ totalReward }) => totalReward < low - margin || totalReward > high + margin,
    );
    if (outliers.length === 0) return [];
    const failures = episodesWhere(outliers, ({ totalReward }) => totalReward < median);
    const message =
      `The usual return is ${rounded(median)}, but ${counted(outliers.length, 'episode')} had ` +
      `${listed(Array.from(totalRewardsOf(outliers), rounded), 4)}. ` +
      (failures.length > 0
        ? 'An agent imitates a failed try as faithfully as a good one.'
        : 'Those are your best tries, unless the game gave a reward twice.');
    const drop = { label: 'Drop the unusually low ones', cuts: { frames: framesOf(failures) } };
    const choices = failures.length > 0 ? { drop } : {};
    return [
      { code: 'outlier-returns', severity: 'note', message, frames: framesOf(outliers), choices },
    ];
  },
});
