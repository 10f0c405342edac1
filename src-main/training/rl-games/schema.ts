// What rl_games 1.6.5 reads. It has no schema: an unknown key is ignored, and a missing one stops it.
import { depending, each, section, type SectionOptions } from '../preflight/sections.ts';
import {
  A_SHARE,
  A_WEIGHT,
  anything,
  count,
  flag,
  isTruthy,
  LEARNING_RATE,
  learnsIf,
  must,
  number,
  oneOf,
  optional,
  POSITIVE,
  should,
  someText,
  type Rule,
} from '../preflight/values.ts';
import { at, textOf, type Setting } from '../yaml/setting.ts';
import { isUnresolved } from './interpolation.ts';

type Fields = Readonly<Record<string, Rule>>;

/** A section in which every key of `required` must be, and any of `others` may. */
function open(required: Fields, others: Fields = {}, options: Partial<SectionOptions> = {}): Rule {
  const fields = Object.entries({ ...others, ...required }).map(([key, rule]): [string, Rule] => [
    key,
    depending((setting) => (isUnresolved(setting) ? anything : rule)),
  ]);
  return section(Object.fromEntries(fields), {
    unknownKeys: 'open',
    required: Object.keys(required),
    ...options,
  });
}

const amount = number('none');
const learningRate = number('float', ...LEARNING_RATE);
const activation = oneOf([
  'relu',
  'tanh',
  'sigmoid',
  'elu',
  'selu',
  'swish',
  'gelu',
  'softplus',
  'None',
]);

/** An initialiser's other keys go to PyTorch as arguments. */
const INITIALIZER_ARGUMENTS = new Map([
  ['const_initializer', ['val']],
  ['orthogonal', ['gain']],
  ['orthogonal_initializer', ['gain']],
  ['glorot_normal_initializer', ['gain']],
  ['glorot_uniform_initializer', ['gain']],
  ['variance_scaling_initializer', ['mode', 'scale']],
  ['random_uniform_initializer', ['a', 'b']],
  ['kaiming_normal', ['a', 'mode', 'nonlinearity']],
]);
const initializer = depending((setting) => {
  const name = oneOf(['default', ...INITIALIZER_ARGUMENTS.keys()]);
  const keys = INITIALIZER_ARGUMENTS.get(textOf(at(setting, 'name')) ?? '');
  if (!keys) return open({ name });
  const fields = { name, ...Object.fromEntries(keys.map((key) => [key, anything])) };
  return section(fields, { unknownKeys: 'refused', required: keys.filter((key) => key === 'val') });
});
const mlp = open({
  units: each('list', count(must((value) => value >= 0, 'above 0'))),
  activation,
  initializer,
});
const continuous = open({
  mu_activation: activation,
  sigma_activation: activation,
  mu_init: initializer,
  sigma_init: initializer,
  fixed_sigma: flag,
});
const rnn = open({
  name: oneOf(['lstm', 'gru', 'identity']),
  units: count(POSITIVE),
  layers: count(POSITIVE),
});
const NETWORKS = [
  'actor_critic',
  'resnet_actor_critic',
  'soft_actor_critic',
  'testnet',
  'testnet_aux_loss',
];

/** The rule for a name that a project's own training script can add to. */
type Registry = (builtIn: readonly string[]) => Rule;

function network(registry: Registry, space?: Rule): Rule {
  return depending((setting) => {
    const name = registry(NETWORKS);
    const kind = textOf(at(setting, 'name'));
    if (kind === 'soft_actor_critic') return open({ name, mlp });
    if (kind !== 'actor_critic' && kind !== 'resnet_actor_critic') return open({ name });
    return open({ name, mlp, ...(space && { space }) }, { rnn, cnn: anything, separate: flag });
  });
}

const SPACES = new Map([
  ['a2c_continuous', open({ continuous })],
  [
    'a2c_discrete',
    depending((space) =>
      open({ [at(space, 'multi_discrete') ? 'multi_discrete' : 'discrete']: anything }),
    ),
  ],
]);

const rewardShaper = section(
  {
    scale_value: number(
      'none',
      learnsIf((value) => value !== 0, 'every reward becomes 0'),
    ),
    shift_value: amount,
    min_val: amount,
    max_val: amount,
    log_val: flag,
    is_torch: flag,
  },
  { unknownKeys: 'refused' },
);

const MINIBATCH = {
  minibatch_size: count(POSITIVE),
  minibatch_size_per_env: number('none'),
};
const EVERY_ALGORITHM = { env_name: anything, reward_shaper: rewardShaper };
const LIMITS = {
  max_epochs: amount,
  max_frames: amount,
  env_config: open({}),
  normalize_value: flag,
};

const centralValue = (registry: Registry): Rule =>
  open(
    {
      network: network(registry),
      learning_rate: learningRate,
      mini_epochs: count(POSITIVE),
      clip_value: flag,
      normalize_input: flag,
    },
    MINIBATCH,
  );

function naming(config: Setting): Fields {
  return isTruthy(at(config, 'full_experiment_name')) ? {} : { name: someText };
}

const ppo = (registry: Registry, hasRnn: boolean, isContinuous: boolean): Rule =>
  depending((config) =>
    open(
      {
        ...EVERY_ALGORITHM,
        ...naming(config),
        // Isaac Lab writes -1 here, and fills it in from the scene.
        num_actors: count(must((value) => value > 0 || value === -1, 'above 0')),
        horizon_length: count(POSITIVE),
        mini_epochs: count(POSITIVE),
        learning_rate: learningRate,
        lr_schedule: anything,
        ...(textOf(at(config, 'lr_schedule')) === 'adaptive' && { kl_threshold: amount }),
        gamma: number('none', A_SHARE),
        tau: number('none', A_SHARE),
        e_clip: number(
          'none',
          should((value) => value > 0, 'above 0'),
        ),
        critic_coef: number('none', A_WEIGHT),
        entropy_coef: amount,
        // It looks optional in the source, but the first update multiplies by it.
        ...(isContinuous && { bounds_loss_coef: amount }),
        grad_norm: isTruthy(at(config, 'truncate_grads'))
          ? number(
              'float',
              learnsIf((value) => value !== 0, 'every gradient is clipped to nothing'),
              A_WEIGHT,
            )
          : anything,
        clip_value: flag,
        normalize_input: flag,
        normalize_advantage: flag,
      },
      {
        ...MINIBATCH,
        ...LIMITS,
        seq_length: hasRnn
          ? count(POSITIVE)
          : number(
              'none',
              must((value) => value !== 0, 'above 0'),
              A_WEIGHT,
            ),
        central_value_config: optional(centralValue(registry)),
        truncate_grads: flag,
        value_bootstrap: flag,
        mixed_precision: flag,
      },
      {
        strays: {
          steps_num: { successor: 'horizon_length' },
          lr_threshold: { successor: 'kl_threshold' },
        },
      },
    ),
  );

const sac = depending((config) =>
  open(
    {
      ...EVERY_ALGORITHM,
      ...naming(config),
      batch_size: count(POSITIVE),
      replay_buffer_size: count(POSITIVE),
      init_alpha: amount,
      learnable_temperature: flag,
      actor_lr: learningRate,
      critic_lr: learningRate,
      alpha_lr: number('float', LEARNING_RATE[0]!),
    },
    {
      ...LIMITS,
      num_actors: count(),
      gamma: number('none', A_SHARE),
      critic_tau: number('float', A_SHARE),
      normalize_input: flag,
    },
  ),
);

export const MODELS: Readonly<Record<string, readonly string[]>> = {
  a2c_continuous: ['continuous_a2c_logstd', 'continuous_a2c', 'continuous_a2c_tanh'],
  a2c_discrete: ['discrete_a2c', 'multi_discrete_a2c'],
  sac: ['soft_actor_critic'],
};

export const PARAMS_RULE = depending((params) => {
  const algorithm = textOf(at(params, 'algo', 'name')) ?? '';
  // Isaac projects start rl_games from a script of their own, which often registers more.
  const unknown = textOf(at(params, 'config', 'env_name')) === 'rlgpu' ? 'warning' : 'error';
  const registry: Registry = (builtIn) =>
    oneOf(builtIn, unknown, ' Any other name stops it, unless your own code registers that.');
  const space = SPACES.get(algorithm);
  const hasRnn = !!at(params, 'network', 'rnn');
  const onPolicy = space ? ppo(registry, hasRnn, algorithm === 'a2c_continuous') : open({});
  return open(
    {
      algo: open({ name: registry(Object.keys(MODELS)) }),
      model: open({ name: registry(Object.values(MODELS).flat()) }),
      network: network(registry, space),
      config: algorithm === 'sac' ? sac : onPolicy,
    },
    { seed: optional(count()) },
  );
});
