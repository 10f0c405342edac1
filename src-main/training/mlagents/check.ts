import { join, resolve } from 'node:path';
import type { Problems } from '../preflight/findings.ts';
import { setTo } from '../preflight/fixes.ts';
import { nearest } from '../preflight/nearest.ts';
import { withOverrides } from '../preflight/overrides.ts';
import { kindOf, type Surroundings } from '../preflight/surroundings.ts';
import { isTruthy } from '../preflight/values.ts';
import { at, childrenOf, textOf, type Setting } from '../yaml/setting.ts';
import { behaviorRule } from './behavior-schema.ts';
import { Behavior } from './behavior.ts';
import { checkAgainstGame } from './game.ts';
import { LEARNING_CHECKS, LOADING_CHECKS } from './learning.ts';
import { RUN_RULE } from './run-schema.ts';

/** Judges a config as ML-Agents 1.1.0 would, with the demos that it names. */
export async function checkMlAgents(
  file: Setting,
  surroundings: Surroundings,
  problems: Problems,
): Promise<void> {
  const root = withOverrides(file, surroundings.overrides ?? [], 'pyyaml', problems);
  RUN_RULE.check(root, { problems, scope: { rule: RUN_RULE, setting: root } });
  const defaults = at(root, 'default_settings');
  const fallback = defaults && defaults.type !== 'null' ? new Behavior(defaults) : undefined;
  const section = at(root, 'behaviors');
  const listed = childrenOf(section?.type === 'map' ? section : undefined).map(
    (own) => new Behavior(own, fallback?.settings),
  );
  if (
    !fallback &&
    listed.length === 0 &&
    problems.all.every(({ severity }) => severity !== 'error')
  ) {
    const message =
      'There is no behaviour and no default_settings, so the trainer stops as soon as the game connects. Add your behaviour under "behaviors".';
    problems.add('error', 'missing-key', section ?? root, message);
  }

  for (const behavior of fallback ? [fallback, ...listed] : listed) {
    const rule = behaviorRule(behavior.trainer);
    rule.check(behavior.settings, { problems, scope: { rule, setting: behavior.settings } });
    for (const check of LOADING_CHECKS) check(behavior, problems);
  }
  const trained = fallback && listed.length === 0 ? [fallback] : listed;
  for (const behavior of trained) for (const check of LEARNING_CHECKS) check(behavior, problems);
  if (!fallback) checkLessons(root, listed, problems);
  await checkEarlierRuns(root, trained, surroundings, problems);
  await checkAgainstGame({ root, listed, fallback }, surroundings, problems);
}

function checkLessons(root: Setting, behaviors: readonly Behavior[], problems: Problems): void {
  const names = behaviors.map(({ name }) => name);
  for (const parameter of childrenOf(at(root, 'environment_parameters'))) {
    for (const lesson of childrenOf(at(parameter, 'curriculum')).slice(0, -1)) {
      const judge = at(lesson, 'completion_criteria', 'behavior');
      if (!judge || !('text' in judge) || names.includes(judge.text)) continue;
      const meant = nearest(judge.text, names);
      const message = `No behaviour is called "${judge.text}", so this lesson never ends. The config has ${names.join(', ')}.`;
      problems.add(
        'warning',
        'behavior-name',
        judge,
        message,
        meant ? setTo(judge.path, meant) : undefined,
      );
    }
  }
}

/** The command line can name another run or folder, but only the file is known here. */
async function checkEarlierRuns(
  root: Setting,
  behaviors: readonly Behavior[],
  surroundings: Surroundings,
  problems: Problems,
): Promise<void> {
  const checkpoint = (key: string): Setting | undefined => at(root, 'checkpoint_settings', key);
  if (isTruthy(checkpoint('inference'))) {
    const message =
      'inference is on, so the trainer only plays and never learns. Remove it to train.';
    problems.add('warning', 'never-learns', checkpoint('inference')!, message);
  }
  const { workingFolder } = surroundings;
  if (workingFolder === undefined) return;
  const results = textOf(checkpoint('results_dir')) ?? 'results';
  const mustExist = async (subject: Setting | undefined, path: string): Promise<void> => {
    const whole = resolve(workingFolder, path);
    if (!subject || (await kindOf(whole, surroundings)) !== 'missing') return;
    const message = `The trainer would carry on from "${whole}", which is not there. Correct the name, or remove this line.`;
    problems.add('error', 'missing-file', subject, message);
  };
  const [runId, source] = [checkpoint('run_id'), checkpoint('initialize_from')].map(textOf);
  if (isTruthy(checkpoint('resume'))) {
    if (runId) await mustExist(checkpoint('resume'), join(results, runId));
  } else if (source) {
    await mustExist(checkpoint('initialize_from'), join(results, source));
  } else {
    for (const start of behaviors.map((behavior) => behavior.at('init_path')))
      if (start?.type === 'str') await mustExist(start, start.value);
  }
}
