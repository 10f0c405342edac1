// Configs for rl_games: small ones that train, and many ways to get them wrong.
import { RL_GAMES_PPO as PPO } from '../../src-main/testing/rl-games-configs.ts';
import { describeChanges, grid, mutated, under, type Changes } from './mutate.ts';

const C = 'params.config';
const RNN = { 'params.network.rnn': '{name: lstm, units: 8, layers: 1}' };
const CENTRAL = `${PPO}    central_value_config:
      minibatch_size: 32
      mini_epochs: 1
      learning_rate: 5e-4
      clip_value: true
      normalize_input: true
      network:
        name: actor_critic
        central_value: true
        mlp: {units: [8], activation: elu, initializer: {name: default}}
`;
const SAC = `params:
  algo: {name: sac}
  model: {name: soft_actor_critic}
  network:
    name: soft_actor_critic
    space: {continuous: }
    mlp: {units: [8], activation: relu, initializer: {name: default}}
    log_std_bounds: [-5, 2]
  config:
    name: small
    env_name: stand_in
    num_actors: 8
    max_epochs: 6
    num_warmup_steps: 1
    reward_shaper: {scale_value: 1}
    batch_size: 8
    replay_buffer_size: 100
    init_alpha: 1
    learnable_temperature: true
    actor_lr: 3e-4
    critic_lr: 3e-4
    alpha_lr: 3e-4
`;

const NUMBERS = under(
  C,
  'num_actors horizon_length minibatch_size mini_epochs learning_rate gamma tau e_clip critic_coef entropy_coef grad_norm kl_threshold seq_length',
);

const MUTATIONS: [name: string, config: string, changes: Changes[], agents?: number][] = [
  [
    'ppo',
    PPO,
    [
      {},
      ...grid(NUMBERS, [undefined, 0, -2, '', '1e1', '4.0']),
      ...grid(
        under(
          C,
          'name env_name lr_schedule clip_value normalize_input normalize_advantage reward_shaper',
        ),
        [undefined, ''],
      ),
      ...grid(
        under(
          'params',
          'algo model network config algo.name model.name network.name network.mlp network.space network.mlp.units network.mlp.activation network.mlp.initializer network.space.continuous.fixed_sigma network.space.continuous.mu_init',
        ),
        [undefined, ''],
      ),
      ...grid([`${C}.bounds_loss_coef`, 'params.seed'], [undefined, '', 0, '1e-4', '"8"']),
      ...grid([`${C}.num_actors`], [2, 4, 6, 12]),
      ...grid([`${C}.minibatch_size`], [16, 24, 64, 128]),
      ...grid([`${C}.seq_length`, `${C}.seq_len`], [3, 16]),
      ...[4, 3, 0].map((size) => ({
        [`${C}.minibatch_size`]: undefined,
        [`${C}.minibatch_size_per_env`]: size,
      })),
      { [`${C}.minibatch_size_per_env`]: 3 },
      { [`${C}.horizon_length`]: undefined, [`${C}.steps_num`]: 8 },
      { [`${C}.kl_threshold`]: undefined, [`${C}.lr_schedule`]: 'None' },
      { [`${C}.gamma`]: undefined, [`${C}.gama`]: 0.99 },
      { [`${C}.reward_shaper`]: '{scale: 1}' },
      { [`${C}.my_own_setting`]: 1 },
      { 'params.algo.name': 'a2c_continous' },
      { 'params.algo.name': 'a2c_discrete' },
      { 'params.model.name': 'discrete_a2c' },
      {
        'params.algo.name': 'a2c_discrete',
        'params.model.name': 'discrete_a2c',
        'params.network.space': '{discrete: }',
      },
      { 'params.algo.name': 'a2c_discrete', 'params.model.name': 'discrete_a2c' },
      { 'params.network.space': '{discrete: }' },
      ...grid(['params.network.mlp.activation'], ['ReLU', 'None']),
      ...grid(['params.network.mlp.units'], ['8', '[8, 8]', '[8 8]']),
      ...[
        {},
        ...grid([`${C}.seq_length`], [2, 3, 8, 16]),
        ...grid([`${C}.minibatch_size`], [2, 4]),
        { [`${C}.seq_len`]: 8 },
      ].map((changes) => ({ ...RNN, ...changes })),
      { 'params.network.rnn': '{name: lstm, units: 8}' },
      { 'params.network.rnn': '{name: LSTM, units: 8, layers: 1}' },
    ],
  ],
  ['three agents', PPO, grid([`${C}.minibatch_size`], [32, 48, 96, 128]), 3],
  [
    'central value',
    CENTRAL,
    [
      {},
      ...grid(
        under(
          `${C}.central_value_config`,
          'minibatch_size mini_epochs learning_rate clip_value normalize_input network',
        ),
        [undefined],
      ),
      ...grid([`${C}.central_value_config.minibatch_size`], [0, 24, 64, 128]),
      ...[2, 4].map((size) => ({
        [`${C}.central_value_config.minibatch_size`]: size,
        [`${C}.central_value_config.network.rnn`]: RNN['params.network.rnn'],
      })),
    ],
  ],
  [
    'central value, three agents',
    CENTRAL,
    grid([`${C}.central_value_config.minibatch_size`], [32, 96]),
    3,
  ],
  [
    'sac',
    SAC,
    [
      {},
      ...grid(
        under(
          C,
          'batch_size replay_buffer_size init_alpha learnable_temperature actor_lr critic_lr alpha_lr num_actors reward_shaper',
        ),
        [undefined],
      ),
    ],
  ],
];

export const CASES = MUTATIONS.flatMap(([name, config, list, agents = 1]) =>
  list.map((changes) => ({
    name: `${name} [${describeChanges(changes)}]`,
    text: mutated(config, changes),
    agents,
  })),
);

/** Command lines for the Hydra tree of `ISAAC_FILES`. */
export const ISAAC_OVERRIDES = [
  [],
  ...[4, 256, 1024].map((count) => [`num_envs=${count}`]),
  ['task.env.numEnvs=256'],
  ['num_envs=256', 'train.params.config.minibatch_size=4096'],
  ['num_envs=256', 'train.params.config.horizon_length=32'],
  ['num_envs=64', 'train.params.config.minibatch_size=${.num_actors}'],
  ['train.params.config.num_actors=${...task.env.numEnvs}'],
  ['train.params.config.num_actors=${.num_actors}'],
  ['train.params.config.num_actors=${task.env.numEnvs}'],
  ['train.params.config.gamma=9e-1'],
  ['train.params.config.seq_length=3'],
  ['+train.params.config.seq_length=3'],
  ['num_env=256'],
  ['pipeline=CPU'],
  ['task=Missing'],
  ['task=Halved'],
  ['task=Halved', 'num_envs=384'],
  ['task=Halved', 'train=PolePPO'],
  ['train=HalvedPPO'],
  ['task=Repeats', 'train=PolePPO'],
];
