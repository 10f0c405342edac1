// What ML-Agents 1.1.0 takes around its behaviours.
import { depending, each, section, type Stray } from '../preflight/sections.ts';
import {
  A_WEIGHT,
  anything,
  flag,
  must,
  number,
  numberOf,
  oneOf,
  optional,
  POSITIVE,
  shown,
  type Rule,
} from '../preflight/values.ts';
import { at, childrenOf, nameOf, textOf, type Setting } from '../yaml/setting.ts';
import { behaviorRule, float, int } from './behavior-schema.ts';

const strict = (fields: Record<string, Rule>, ...required: string[]): Rule =>
  section(fields, { unknownKeys: 'refused', required });

/** Adds a test across the values of a section or a list. It returns what is wrong, if anything. */
function provided(rule: Rule, fault: (setting: Setting) => string | false): Rule {
  return {
    ...rule,
    check(setting, context) {
      rule.check(setting, context);
      const message = fault(setting);
      if (message) context.problems.add('error', 'conflicting-settings', setting, message);
    },
  };
}

function disorder(low: number, high: number): string | false {
  return low > high && `The lower bound ${low} is above the upper bound ${high}. Swap them.`;
}

const interval = provided(each('list', float()), (setting) => {
  const [low, high, ...more] = childrenOf(setting).map((bound) => numberOf(bound, 'float') ?? NaN);
  if (low === undefined || high === undefined)
    return 'An interval needs two values, such as [0, 1].';
  return more.length === 0 && disorder(low, high);
});

const SAMPLERS: Readonly<Record<string, Rule>> = {
  constant: strict({ seed: int(), value: float() }),
  uniform: provided(strict({ seed: int(), min_value: float(), max_value: float() }), (setting) =>
    disorder(
      numberOf(at(setting, 'min_value'), 'float') ?? 0,
      numberOf(at(setting, 'max_value'), 'float') ?? 1,
    ),
  ),
  gaussian: strict({ seed: int(), mean: float(), st_dev: float(A_WEIGHT) }),
  multirangeuniform: strict({ seed: int(), intervals: each('list', interval) }),
};

const sampler = depending((setting) => {
  if (setting.type !== 'map') return number('none');
  const type = textOf(at(setting, 'sampler_type')) ?? '';
  return section(
    {
      sampler_type: oneOf(Object.keys(SAMPLERS)),
      sampler_parameters: Object.hasOwn(SAMPLERS, type) ? SAMPLERS[type]! : anything,
    },
    { unknownKeys: 'ignored', required: ['sampler_type', 'sampler_parameters'] },
  );
});

const criteria = depending((setting) => {
  const isProgress = textOf(at(setting, 'measure')) === 'progress';
  const share = must(
    (value) => value >= 0 && value <= 1,
    'from 0 to 1 when the measure is progress',
  );
  return section(
    {
      behavior: anything,
      measure: oneOf(['reward', 'progress']),
      threshold: isProgress ? float(share) : float(),
      min_lesson_length: int(),
      signal_smoothing: flag,
      require_reset: flag,
    },
    { unknownKeys: 'ignored', required: ['behavior'] },
  );
});

const lesson = strict(
  { name: anything, value: sampler, completion_criteria: optional(criteria) },
  'name',
  'value',
);

const curriculum = provided(each('list', lesson), (setting) => {
  const lessons = childrenOf(setting);
  if (setting.type === 'list' && lessons.length === 0)
    return 'A curriculum needs a lesson. Add one.';
  const endless = lessons
    .slice(0, -1)
    .find((item) => at(item, 'completion_criteria')?.type !== 'map');
  return (
    !!endless &&
    `The lesson on line ${endless.place.line} has no completion_criteria, which all but the last need.`
  );
});

const environment = provided(
  strict({
    env_path: anything,
    env_args: optional(each('list', anything)),
    base_port: int(),
    num_envs: int(POSITIVE),
    num_areas: int(POSITIVE),
    timeout_wait: int(),
    seed: int(must((value) => value >= -1 && value < 2 ** 32, '-1, or from 0 to 4294967295')),
    max_lifetime_restarts: int(),
    restarts_rate_limit_n: int(),
    restarts_rate_limit_period_s: int(),
  }),
  (setting) =>
    (numberOf(at(setting, 'num_envs'), 'int') ?? 1) > 1 &&
    (at(setting, 'env_path')?.type ?? 'null') === 'null' &&
    'num_envs is above 1, which needs a built player. Set env_path, or start the trainer with --env.',
);

const DEVICE = /^(cpu|cuda|mps|xpu|xla|hip|meta)(:\d+)?$/;

const device: Rule = {
  check(setting, { problems }) {
    if (DEVICE.test(textOf(setting) ?? '')) return;
    const message = `${nameOf(setting)} is ${shown(setting)}, which PyTorch does not know. Write cpu, cuda or cuda:0.`;
    problems.add('error', 'unknown-choice', setting, message);
  },
};

const IN_A_BEHAVIOR: Stray = { advice: 'It belongs in a behaviour: indent it under that.' };

/** Each behaviour is checked apart, merged over the defaults. */
export const RUN_RULE = section(
  {
    behaviors: each('map', anything),
    default_settings: anything,
    environment_parameters: optional(
      each(
        'map',
        depending((setting) => (at(setting, 'curriculum') ? strict({ curriculum }) : sampler)),
      ),
    ),
    env_settings: environment,
    engine_settings: strict({
      width: int(),
      height: int(),
      quality_level: int(),
      time_scale: float(),
      target_frame_rate: int(),
      capture_frame_rate: int(),
      no_graphics: flag,
      no_graphics_monitor: flag,
    }),
    checkpoint_settings: strict({
      run_id: anything,
      results_dir: anything,
      initialize_from: anything,
      resume: flag,
      force: flag,
      inference: flag,
      load_model: flag,
      train_model: flag,
    }),
    torch_settings: section({ device: optional(device) }, { unknownKeys: 'ignored' }),
    debug: flag,
  },
  {
    unknownKeys: 'refused',
    strays: {
      ...Object.fromEntries(
        Object.keys(behaviorRule(undefined).fields!).map((key) => [key, IN_A_BEHAVIOR]),
      ),
      parameter_randomization: { successor: 'environment_parameters' },
    },
  },
);
