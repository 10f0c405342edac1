import type { Survey } from '../../demo/survey.ts';
import type { Diagnosis, FileCheck } from '../check.ts';

export const actionTiming: FileCheck = ({ survey }) => [...lateness(survey), ...scale(survey)];

function lateness({ verdict, evidence, stamp }: Survey): Diagnosis[] {
  // Moving zeros changes nothing.
  if (verdict.timing === 'aligned' || evidence.idle === evidence.records) return [];
  if (verdict.timing === 'late') {
    const share = Math.round((100 * evidence.actionChanges) / Math.max(1, evidence.records - 1));
    const message =
      'Each observation is stored beside the previous action, so an agent would learn what you ' +
      `did a step ago. Here that is the wrong action on ${share}% of steps. ` +
      `Retake knows the file is late because ${verdict.reason}.`;
    const fix = { label: 'Move each action to the observation that it answered' };
    return [{ code: 'late-actions', severity: 'warning', message, fix }];
  }
  const state = `Its actions may be a step late, but ${verdict.reason}, so they stay where they are.`;
  if (stamp) {
    const message = `${state} To move them, repair "${stamp.source}" again and say that it is late.`;
    return [{ code: 'timing-unknown', severity: 'note', message }];
  }
  return [
    {
      code: 'timing-unknown',
      severity: 'warning',
      message: `${state} Unity's recorder stores them late; most scripts do not.`,
      choices: {
        late: { label: "Unity's recorder made it: move the actions" },
        aligned: { label: 'A script made it: leave the actions' },
      },
    },
  ];
}

function scale({ stamp }: Survey): Diagnosis[] {
  if (!stamp || stamp.actionScale === 1) return [];
  const message =
    `This export stores continuous actions times ${stamp.actionScale}, as PPO and POCA need. ` +
    'Retake shows the true values. For SAC, export it again with that trainer.';
  return [{ code: 'scaled-actions', severity: 'note', message }];
}
