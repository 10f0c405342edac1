/** A small PPO config that rl_games trains on: 8 environments, 8 steps, 2 minibatches. */
export const RL_GAMES_PPO = `params:
  seed: 1
  algo:
    name: a2c_continuous
  model:
    name: continuous_a2c_logstd
  network:
    name: actor_critic
    space:
      continuous:
        mu_activation: None
        sigma_activation: None
        mu_init: {name: default}
        sigma_init: {name: const_initializer, val: 0}
        fixed_sigma: true
    mlp:
      units: [8]
      activation: elu
      initializer: {name: default}
  config:
    name: small
    env_name: stand_in
    max_epochs: 1
    num_actors: 8
    horizon_length: 8
    minibatch_size: 32
    mini_epochs: 1
    learning_rate: 3e-4
    lr_schedule: adaptive
    kl_threshold: 0.008
    gamma: 0.99
    tau: 0.95
    e_clip: 0.2
    clip_value: true
    critic_coef: 4
    entropy_coef: 0.0
    bounds_loss_coef: 0.0001
    truncate_grads: true
    grad_norm: 1.0
    normalize_input: true
    normalize_advantage: true
    reward_shaper: {scale_value: 0.1}
`;

/** A tree in the manner of IsaacGymEnvs. Pole has the sizes of its Cartpole. */
export const ISAAC_FILES: Readonly<Record<string, string>> = {
  'config.yaml': `num_envs: ''
pipeline: gpu
defaults:
  - task: Pole
  - train: \${task}PPO
  - override hydra/job_logging: disabled
  - _self_
`,
  'task/Pole.yaml': `name: Pole
env:
  numEnvs: \${resolve_default:512,\${...num_envs}}
sim:
  on_gpu: \${eq:\${...pipeline},"gpu"}
  threads: \${if:\${contains:"cpu",\${...pipeline}},4,0}
`,
  'task/Halved.yaml': `defaults: [Pole, _self_]
env:
  numEnvs: \${resolve_default:256,\${...num_envs}}
`,
  'task/Repeats.yaml': 'env:\n  numEnvs: 512\n  numEnvs: 512\n',
  'train/PolePPO.yaml': RL_GAMES_PPO.replace('actors: 8', 'actors: ${....task.env.numEnvs}')
    .replace('length: 8', 'length: 16')
    .replace('size: 32', 'size: 8192'),
  'train/HalvedPPO.yaml':
    'defaults: [PolePPO, _self_]\nparams:\n  config:\n    minibatch_size: 4096\n',
};
