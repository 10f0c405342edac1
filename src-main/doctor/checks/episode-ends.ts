import { finishedOf } from '../../demo/episodes.ts';
import { counted } from '../../demo/words.ts';
import type { Diagnosis, FileCheck, FileFacts } from '../check.ts';

/** What each era's recorder got wrong about the end of an episode. */
export const episodeEnds: FileCheck = (facts) =>
  [missingDones, repeatedDones, steplessEpisodes, lostLastActions, lostFinalObservations].flatMap(
    (check) => check(facts) ?? [],
  );

function missingDones({ survey, seams }: FileFacts): Diagnosis | undefined {
  const seam = seams.get('id-change');
  if (!seam) return undefined;
  const shared = {
    frames: seam.frames,
    fix: { label: 'End an episode, as cut off, wherever the agent id changes' },
  };
  if (survey.era !== '0.14.0') {
    const message =
      `The agent id changes ${counted(seam.count, 'time')} without an episode end, ` +
      'so a trainer would run those episodes into one another.';
    return { ...shared, code: 'missing-dones', severity: 'warning', message };
  }
  const message =
    'This release never recorded the end of an episode. Its own loader fails with "agent_id 0 is ' +
    'not present in the BatchedStepResult"; later ones read one long episode. For each of the ' +
    `${counted(seam.count, 'episode')} that ended, the last action, the final observation, the ` +
    'final reward (usually the goal or the failure) and the kind of ending are lost. Their returns ' +
    'are therefore wrong, but cloning and GAIL do not read rewards.';
  return { ...shared, code: 'recorded-by-0-14-0', severity: 'error', message };
}

function repeatedDones({ seams }: FileFacts): Diagnosis | undefined {
  const seam = seams.get('repeated-done');
  return (
    seam && {
      code: 'repeated-dones',
      severity: 'warning',
      message:
        `An episode end directly follows another ${counted(seam.count, 'time')}. No decision was ` +
        'made between them, yet a trainer would learn from them. The game may call EndEpisode twice.',
      frames: seam.frames,
      fix: { label: 'Leave out the repeats, with any reward on them' },
    }
  );
}

function steplessEpisodes({ seams }: FileFacts): Diagnosis | undefined {
  const seam = seams.get('no-whole-step');
  return (
    seam && {
      code: 'stepless-episodes',
      severity: 'note',
      message:
        `In ${counted(seam.count, 'episode')}, the recorder stored an observation but never the ` +
        'action that answered it, so there is no step to learn from.',
      frames: seam.frames,
      fix: { label: 'Leave them out, with any reward on them' },
    }
  );
}

function lostLastActions({ seams }: FileFacts): Diagnosis | undefined {
  const seam = seams.get('lost-last-action');
  return (
    seam && {
      code: 'lost-last-actions',
      severity: 'note',
      message:
        'Some releases of this age stored zeros or a repeat in place of the last action of an ' +
        `episode, and ${counted(seam.count, 'episode')} here ${seam.count === 1 ? 'ends' : 'end'} that way.`,
      frames: seam.frames,
      fix: { label: 'End each such episode one step early, keeping its final reward' },
    }
  );
}

function lostFinalObservations({ survey, episodes }: FileFacts): Diagnosis | undefined {
  const { doneStartsNextEpisode, losesFinalObservation, losesLastAction } = survey.plan.dialect;
  const isAffected = doneStartsNextEpisode || losesFinalObservation;
  if (!isAffected || losesLastAction || finishedOf(episodes).length === 0) return;
  const standIn = doneStartsNextEpisode
    ? 'The one before it stands in'
    : 'The cleared or stale values that it stored stand in';
  return {
    code: 'lost-final-observations',
    severity: 'note',
    message: `This release did not store the last observation of an episode. ${standIn}, marked as missing.`,
  };
}
