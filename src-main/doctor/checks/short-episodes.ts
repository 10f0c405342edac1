import { episodesWhere, framesOf, type Episodes } from '../../demo/episodes.ts';
import { End } from '../../demo/model.ts';
import { counted } from '../../demo/words.ts';
import { droppableEpisodes, type DataCheck, type Diagnosis } from '../check.ts';

export const shortEpisodes: DataCheck = () => ({
  conclude(episodes) {
    const diagnoses: Diagnosis[] = [];
    const oneStep = episodesWhere(episodes, ({ steps, end }) => steps === 1 && end !== End.CutOff);
    const unfinished = episodesWhere(episodes, ({ end }) => end === End.CutOff);
    const share = (some: Episodes): string =>
      `${some.length} of ${counted(episodes.length, 'episode')}`;

    if (oneStep.length > 0) {
      const message =
        `${share(oneStep)} ended after one step. Unless the task allows that, the game ends an ` +
        'episode again before the agent has been moved back to its start.';
      const isTheRule =
        2 * oneStep.length > episodes.length &&
        oneStep.length < episodes.length - unfinished.length;
      diagnoses.push({
        code: 'one-step-episodes',
        severity: isTheRule ? 'warning' : 'note',
        message,
        ...droppableEpisodes(oneStep),
      });
    }
    if (unfinished.length === episodes.length) {
      const message =
        'No episode reached its end, so the task may never be shown complete. ' +
        'The steps are still good to learn from.';
      diagnoses.push({
        code: 'unfinished-episodes',
        severity: 'note',
        message,
        frames: framesOf(unfinished),
      });
    } else if (unfinished.length > 0) {
      const message = `${share(unfinished)} stopped before the end. The steps are still good to learn from.`;
      diagnoses.push({
        code: 'unfinished-episodes',
        severity: 'note',
        message,
        ...droppableEpisodes(unfinished),
      });
    }
    return diagnoses;
  },
});
