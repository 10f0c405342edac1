import { Problems, type Problem } from '../preflight/findings.ts';
import { withOverrides, type Override } from '../preflight/overrides.ts';
import type { Surroundings } from '../preflight/surroundings.ts';
import { numberOf } from '../preflight/values.ts';
import { at, childrenOf, textOf, type Setting } from '../yaml/setting.ts';
import { checkBatches } from './batch.ts';
import { compose } from './hydra.ts';
import { isUnresolved } from './interpolation.ts';
import { MODELS, PARAMS_RULE } from './schema.ts';

export function isRlGamesConfig(root: Setting): boolean {
  return !at(root, 'behaviors') && (!!at(root, 'params') || isComposed(root));
}

/** `asPlainYaml` holds what reading it with PyYAML found, which does not count where Hydra reads it. */
export async function checkRlGames(
  text: string,
  root: Setting,
  surroundings: Surroundings,
  asPlainYaml: Problems,
): Promise<Problem[]> {
  if (!isComposed(root)) {
    const overrides = (surroundings.overrides ?? []).map(fromIsaacLab);
    checkParams(
      at(withOverrides(root, overrides, 'pyyaml', asPlainYaml), 'params')!,
      surroundings.agents,
      asPlainYaml,
    );
    return asPlainYaml.all;
  }
  const problems = new Problems();
  const whole = await compose(text, root, surroundings, problems);
  const params = at(whole, 'train', 'params');
  if (params)
    checkParams(
      params,
      surroundings.agents ?? numberOf(at(whole, 'task', 'env', 'numAgents'), 'none'),
      problems,
    );
  else if (whole)
    problems.add(
      'warning',
      'size-unknown',
      root,
      'No train file with "params" was found for this task. Name it after this one.',
    );
  return problems.all;
}

function isComposed(root: Setting): boolean {
  const refers = (setting: Setting): boolean =>
    isUnresolved(setting) || childrenOf(setting).some(refers);
  return (
    at(root, 'defaults')?.type === 'list' ||
    !!at(root, 'env', 'numEnvs') ||
    (!!at(root, 'params') && refers(root))
  );
}

/** Isaac Lab mounts the file under `agent`, and copies the scene's size into it. */
function fromIsaacLab({ key, value }: Override): Override {
  const isSceneSize = /(^|\.)(num_envs|numEnvs)$/.test(key);
  return {
    key: isSceneSize ? '+params.config.num_actors' : key.replace(/^(\+*)agent\./, '$1'),
    value,
  };
}

function checkParams(params: Setting, agents: number | undefined, problems: Problems): void {
  PARAMS_RULE.check(params, { problems, scope: { rule: PARAMS_RULE, setting: params } });
  const algorithm = textOf(at(params, 'algo', 'name')) ?? '';
  const model = at(params, 'model', 'name');
  const [owner] =
    Object.entries(MODELS).find(([, models]) => models.includes(textOf(model) ?? '')) ?? [];
  if (model && owner && owner !== algorithm && Object.hasOwn(MODELS, algorithm)) {
    const message = `The model ${textOf(model)!} is for ${owner}, but the algorithm is ${algorithm}, which takes ${MODELS[algorithm]!.join(' or ')}.`;
    problems.add('error', 'conflicting-settings', model, message);
  }
  // Isaac's own algorithms, such as amp_continuous, build on PPO and share its sizes.
  if (algorithm !== 'sac') checkBatches(params, agents, problems);
}
