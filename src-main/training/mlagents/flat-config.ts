// The flat trainer_config.yaml of ML-Agents 0.16 and before.
import { lineOf, Problems } from '../preflight/findings.ts';
import { nearest } from '../preflight/nearest.ts';
import type { Surroundings } from '../preflight/surroundings.ts';
import { loadYaml } from '../yaml/load.ts';
import { at, childrenOf, nameOf, textOf, type Setting } from '../yaml/setting.ts';
import { checkMlAgents } from './check.ts';
import { convertFlatConfig, FLAT_KEYS } from './flat-conversion.ts';
import { RUN_RULE } from './run-schema.ts';

const TELLTALES = [
  'trainer',
  'batch_size',
  'buffer_size',
  'use_recurrent',
  'hidden_units',
  'pretraining',
];

const LOST: Readonly<Record<string, string>> = {
  train_interval:
    'Set steps_per_update to train_interval times the number of agents, over num_update.',
  num_update: 'Set steps_per_update to train_interval times the number of agents, over num_update.',
  batches_per_epoch: 'Cloning is now sized by num_epoch and samples_per_update.',
  brain_to_imitate: 'Record a demo, and name it in behavioral_cloning.',
};

export function isFlatConfig(root: Setting): boolean {
  const sections = childrenOf(root);
  return (
    sections.every(
      (section) => !(nameOf(section) in RUN_RULE.fields!) && nameOf(section) !== 'hyperparameters',
    ) &&
    sections.some(
      (section) => nameOf(section) === 'default' || TELLTALES.some((key) => at(section, key)),
    )
  );
}

/** Judges what the file converts to, and reports by the lines of the original. */
export async function checkFlatConfig(
  text: string,
  root: Setting,
  surroundings: Surroundings,
  problems: Problems,
): Promise<void> {
  const { file } = root.place;
  const conversion = convertFlatConfig(text, root);
  const message =
    'This is the flat format of ML-Agents 0.16 and before, which every later release refuses. If it is from 0.13 or before, also multiply max_steps and summary_freq by the number of agents in the scene.';
  problems.add('error', 'old-config', childrenOf(root)[0]!, message, {
    label: 'Convert it to the current format',
    edit: () => conversion.text,
  });
  for (const section of childrenOf(root))
    for (const setting of childrenOf(section)) checkKey(setting, problems);

  const converted = new Problems();
  await checkMlAgents(loadYaml(conversion.text, file).root, surroundings, converted);
  for (const { severity, code, subject, message: said, fix } of converted.all) {
    const line = conversion.sourceLines[subject.place.line - 1];
    problems.add(severity, code, { ...subject, ...lineOf(file, line) }, said, fix);
  }
}

function checkKey(setting: Setting, problems: Problems): void {
  const name = nameOf(setting);
  if (name === 'trainer' && textOf(setting)?.endsWith('_bc')) {
    const message = `The ${textOf(setting)!} trainer is gone. The nearest is ppo with behavioral_cloning, which needs a demo_path.`;
    problems.add('warning', 'retired-key', setting, message);
  } else if (Object.hasOwn(LOST, name)) {
    problems.add('warning', 'retired-key', setting, `${name} cannot be converted. ${LOST[name]!}`);
  } else if (!FLAT_KEYS.includes(name)) {
    const meant = nearest(name, FLAT_KEYS);
    const message = `The old trainers silently ignore "${name}", and converting leaves it as a comment.${meant ? ` Did you mean "${meant}"?` : ''}`;
    problems.add('warning', 'unknown-key', setting, message);
  }
}
