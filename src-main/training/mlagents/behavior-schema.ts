// What ML-Agents 1.1.0 takes for one behaviour.
import { removal } from '../preflight/fixes.ts';
import { section, type Stray } from '../preflight/sections.ts';
import {
  A_SHARE,
  A_WEIGHT,
  anything,
  flag,
  LEARNING_RATE,
  learnsIf,
  must,
  NOT_NEGATIVE,
  number,
  oneOf,
  optional,
  POSITIVE,
  should,
  type Limit,
  type Rule,
} from '../preflight/values.ts';
import { SMALLEST_IMAGE_SIDES, TRAINERS, type Trainer } from '../trainers.ts';
import { nameOf } from '../yaml/setting.ts';

export const int = (...limits: Limit[]): Rule => number('int', ...limits);
export const float = (...limits: Limit[]): Rule => number('float', ...limits);

const NOT_ZERO = must((value) => value !== 0, 'above 0');
const A_COUNT = should((value) => value > 0, 'above 0');
const layerWidth = int(
  NOT_NEGATIVE,
  learnsIf((value) => value > 0, 'the network sees nothing'),
);
const schedule = oneOf(['linear', 'constant']);
const learningRate = float(...LEARNING_RATE);

const COMMON = {
  batch_size: int(A_COUNT),
  buffer_size: int(A_COUNT),
  learning_rate: learningRate,
  learning_rate_schedule: schedule,
};
const ON_POLICY = {
  ...COMMON,
  beta: float(A_WEIGHT),
  epsilon: float(should((value) => value > 0 && value <= 1, 'above 0 and up to 1')),
  lambd: float(A_SHARE),
  num_epoch: int(learnsIf((value) => value > 0, 'no update is ever made; the usual value is 3')),
  beta_schedule: schedule,
  epsilon_schedule: schedule,
};

export const HYPERPARAMETERS: Readonly<Record<Trainer, Readonly<Record<string, Rule>>>> = {
  ppo: { ...ON_POLICY, shared_critic: flag },
  poca: ON_POLICY,
  sac: {
    ...COMMON,
    batch_size: int(POSITIVE),
    buffer_size: int(POSITIVE),
    buffer_init_steps: int(A_WEIGHT),
    tau: float(A_SHARE),
    init_entcoef: float(NOT_NEGATIVE, A_COUNT),
    steps_per_update: float(POSITIVE),
    reward_signal_steps_per_update: float(POSITIVE),
    save_replay_buffer: flag,
  },
};

const USE_RECURRENT: Stray = {
  advice: 'Memory is on when network_settings has a memory section, and off when it has none.',
};

const memory = section(
  {
    sequence_length: int(POSITIVE),
    memory_size: int(
      POSITIVE,
      must((value) => value % 2 === 0, 'even'),
    ),
  },
  { unknownKeys: 'ignored', strays: { use_recurrent: USE_RECURRENT } },
);

const network = section(
  {
    normalize: flag,
    hidden_units: layerWidth,
    num_layers: int(A_COUNT),
    vis_encode_type: oneOf(Object.keys(SMALLEST_IMAGE_SIDES)),
    memory: optional(memory),
    goal_conditioning_type: oneOf(['hyper', 'none']),
    deterministic: flag,
  },
  { unknownKeys: 'ignored', strays: { use_recurrent: USE_RECURRENT } },
);

function deprecated(advice: string, rule: Rule, isSpare = false): Rule {
  return {
    check(setting, context) {
      rule.check(setting, context);
      const message = `${nameOf(setting)} is deprecated. ${advice}`;
      context.problems.add(
        'note',
        'retired-key',
        setting,
        message,
        isSpare ? removal(setting) : undefined,
      );
    },
  };
}

const SIGNAL = { gamma: float(A_SHARE), strength: float(), network_settings: network };
const LEARNED_SIGNAL = {
  ...SIGNAL,
  learning_rate: learningRate,
  encoding_size: deprecated(
    "Set hidden_units in the signal's own network_settings.",
    optional(layerWidth),
  ),
};

const rewardSignals = section(
  {
    extrinsic: section(SIGNAL, { unknownKeys: 'refused' }),
    gail: section(
      { ...LEARNED_SIGNAL, demo_path: anything, use_actions: flag, use_vail: flag },
      { unknownKeys: 'refused', required: ['demo_path'] },
    ),
    curiosity: section(LEARNED_SIGNAL, { unknownKeys: 'refused' }),
    rnd: section(LEARNED_SIGNAL, { unknownKeys: 'refused' }),
  },
  { unknownKeys: 'refused' },
);

const cloning = section(
  {
    demo_path: anything,
    steps: int(A_WEIGHT),
    strength: float(
      NOT_NEGATIVE,
      learnsIf((value) => value > 0, 'nothing is cloned; the usual value is 0.5'),
    ),
    samples_per_update: int(learnsIf((value) => value >= 0, 'nothing is cloned; 0 means no limit')),
    batch_size: optional(int(A_WEIGHT)),
    num_epoch: optional(
      int(learnsIf((value) => value >= 0, 'nothing is cloned; the usual value is 3')),
    ),
  },
  { unknownKeys: 'ignored', required: ['demo_path'] },
);

const selfPlay = section(
  {
    save_steps: int(A_COUNT),
    team_change: int(A_COUNT),
    swap_steps: int(A_COUNT),
    window: int(POSITIVE),
    play_against_latest_model_ratio: float(A_SHARE),
    initial_elo: float(),
  },
  { unknownKeys: 'ignored' },
);

/** For a trainer that is not known, which may have more keys. */
const ANY_TRAINERS = section(
  { ...HYPERPARAMETERS.sac, ...HYPERPARAMETERS.ppo },
  { unknownKeys: 'open' },
);

function hyperparameters(trainer: Trainer): Rule {
  const strays = TRAINERS.flatMap((other) =>
    Object.keys(HYPERPARAMETERS[other]).map((key): [string, Stray] => [
      key,
      {
        advice: `It is a setting of ${other}, and this behaviour trains with ${trainer}.`,
        isSpare: true,
      },
    ]),
  );
  return section(HYPERPARAMETERS[trainer], {
    unknownKeys: 'refused',
    strays: { ...Object.fromEntries(strays.reverse()), use_recurrent: USE_RECURRENT },
  });
}

export function behaviorRule(trainer: Trainer | undefined): Rule {
  return section(
    {
      trainer_type: oneOf(TRAINERS),
      hyperparameters: trainer ? hyperparameters(trainer) : ANY_TRAINERS,
      network_settings: network,
      reward_signals: rewardSignals,
      behavioral_cloning: optional(cloning),
      self_play: optional(selfPlay),
      max_steps: number('int-of-float'),
      time_horizon: int(A_COUNT),
      summary_freq: int(NOT_ZERO, A_COUNT),
      checkpoint_interval: int(A_WEIGHT),
      keep_checkpoints: int(),
      even_checkpoints: flag,
      threaded: flag,
      init_path: anything,
      framework: deprecated('PyTorch is the only framework left.', anything, true),
    },
    {
      unknownKeys: 'refused',
      strays: {
        trainer: { successor: 'trainer_type' },
        pretraining: { successor: 'behavioral_cloning' },
        use_recurrent: USE_RECURRENT,
      },
    },
  );
}
