// Configs for ML-Agents: three small ones that train, and many ways to get them wrong.
import type { BehaviorSpec } from '../../src-main/demo/model.ts';
import { imageSensor } from '../../src-main/sandbox/game.ts';
import { healthyPlay, specOf, toRecording, writeDemo } from '../../src-main/testing/episodes.ts';
import { storeAsUnity } from '../../src-main/testing/unity-files.ts';
import { describeChanges, grid, mutated, under, type Changes } from './mutate.ts';

export interface Case {
  name: string;
  text: string | Uint8Array;
  spec: BehaviorSpec;
}

const WALKER = specOf();
const MAZE = specOf({ branches: [3] }, [imageSensor('Eye', 10)]);
const play = (spec: BehaviorSpec, lengths = [30, 30]) => healthyPlay(spec, lengths);
const exported = (spec: BehaviorSpec, lengths?: number[]) =>
  writeDemo(toRecording(spec, play(spec, lengths)), 3);
const good = exported(WALKER);

export const DEMOS = {
  'good/a.demo': good,
  'upper/A.DEMO': good,
  'nested/deeper/a.demo': good,
  'late.demo': storeAsUnity(WALKER, play(WALKER)),
  'short.demo': exported(WALKER, [2]),
  'cut.demo': storeAsUnity(WALKER, play(WALKER), { closing: 'crashed' }).subarray(0, -9),
  'unclosed.demo': storeAsUnity(WALKER, play(WALKER), { closing: 'crashed' }),
  'undercounted.demo': storeAsUnity(WALKER, play(WALKER), { header: { numberSteps: 40 } }),
  'overcounted.demo': storeAsUnity(WALKER, play(WALKER), { header: { numberSteps: 400 } }),
  'old.demo': storeAsUnity(WALKER, play(WALKER), { release: '0.10' }),
  'empty.demo': '',
  'text.demo': 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n',
  'wider.demo': exported(specOf({ continuous: 3 })),
  'mixed/a.demo': good,
  'mixed/b.demo': exported(MAZE),
  'hollow/a.demo': good,
  'hollow/b.demo': '',
  'maze.demo': exported(MAZE),
};

const B = 'behaviors.Walker';
const PPO = `behaviors:
  Walker:
    trainer_type: ppo
    max_steps: 5000
    time_horizon: 8
    hyperparameters:
      batch_size: 16
      buffer_size: 32
      num_epoch: 1
    network_settings:
      hidden_units: 8
      num_layers: 1
`;
const SAC = mutated(PPO, {
  [`${B}.trainer_type`]: 'sac',
  [`${B}.hyperparameters.num_epoch`]: undefined,
  [`${B}.hyperparameters.steps_per_update`]: 30,
});
const POCA = mutated(PPO, { [`${B}.trainer_type`]: 'poca' });
const DEFAULTS = PPO.replace('behaviors:\n  Walker:', 'default_settings:');
const IMITATION = `${PPO}    reward_signals:
      extrinsic:
        gamma: 0.99
      gail:
        demo_path: good
        use_actions: true
    behavioral_cloning:
      demo_path: good
      num_epoch: 1
`;
const MEMORY = `${PPO}      memory:\n        sequence_length: 8\n        memory_size: 8\n`;
const SELF_PLAY = `${PPO}    self_play:\n      save_steps: 20\n      swap_steps: 20\n`;
const CURRICULUM = `${PPO}environment_parameters:
  height:
    curriculum:
      - name: low
        value: 1.0
        completion_criteria:
          behavior: Walker
          measure: progress
          threshold: 0.5
      - name: high
        value:
          sampler_type: uniform
          sampler_parameters:
            min_value: 2
            max_value: 3
`;
const FLAT =
  'default:\n  trainer: ppo\n  batch_size: 16\n  buffer_size: 32\nWalker:\n  use_recurrent: true\n  sequence_length: 8\n';

const LESSONS = 'environment_parameters.height.curriculum';
const EDGES = [0, -1];
const SPELLINGS = [
  '',
  'many',
  '1e1',
  '1.0e+1',
  '10.5',
  '"10"',
  '1_0',
  '010',
  '1,000',
  '[10]',
  'true',
];
const one = (changes: Changes): Changes[] =>
  Object.entries(changes).map(([key, value]) => ({ [key]: value }));
const inWalker = (list: Changes[]) =>
  list.map((changes) =>
    Object.fromEntries(Object.entries(changes).map(([key, value]) => [`${B}.${key}`, value])),
  );

const MUTATIONS: [name: string, config: string, changes: Changes[], spec?: BehaviorSpec][] = [
  [
    'ppo',
    PPO,
    inWalker([
      {},
      ...grid(
        ['max_steps', 'time_horizon', 'summary_freq', 'checkpoint_interval', 'keep_checkpoints'],
        EDGES,
      ),
      ...grid(
        under(
          'hyperparameters',
          'batch_size buffer_size learning_rate beta epsilon lambd num_epoch',
        ),
        EDGES,
      ),
      ...grid(under('network_settings', 'hidden_units num_layers'), EDGES),
      ...grid(['max_steps', 'time_horizon', 'hyperparameters.beta'], SPELLINGS),
      ...grid(['max_steps', 'time_horizon'], ['.inf']),
      ...grid(['network_settings.normalize'], ['"false"', 'yes', '']),
      ...grid(['trainer_type'], ['PPO', 'dqn', '', undefined]),
      ...grid(
        [
          'hyperparameters',
          'network_settings',
          'reward_signals',
          'self_play',
          'behavioral_cloning',
          'network_settings.memory',
        ],
        ['', '{}', 'true', 'None'],
      ),
      ...grid(
        ['reward_signals'],
        [
          '{extrinsic: }',
          '{extrinsic: {}}',
          '{extrinsic: {strength: 1, gama: 1}}',
          '{Extrinsic: {}}',
          '{curiosity: {}}',
          '{rnd: {encoding_size: 8}}',
          '{rnd: {learning_rate: -1}}',
          '{extrinsic: {encoding_size: 8}}',
          '{curiosity: {network_settings: {memory: {memory_size: 3}}}}',
        ],
      ),
      ...one({
        max_step: 1,
        batch_size: 16,
        framework: 'pytorch',
        use_recurrent: 'true',
        init_path: 'nowhere.pt',
        'hyperparameters.batchsize': 16,
        'hyperparameters.tau': 0.1,
        'hyperparameters.shared_critic': 'true',
        'hyperparameters.learning_rate': '3e-4',
        'hyperparameters.learning_rate_schedule': 'Linear',
        'hyperparameters.batch_size': 4096,
        'network_settings.hiden_units': 8,
        'network_settings.use_recurrent': 'true',
        'network_settings.sequence_length': 4096,
        'network_settings.behavioral_cloning': '{demo_path: nowhere}',
        'network_settings.vis_encode_type': 'cnn',
        'network_settings.goal_conditioning_type': 'None',
        max_steps: 30,
      }),
      { even_checkpoints: 'true', keep_checkpoints: 0 },
      { even_checkpoints: 'true', checkpoint_interval: 0 },
    ]),
  ],
  [
    'ppo',
    PPO,
    [
      ...grid(
        [
          'behaviors',
          B,
          'env_settings',
          'engine_settings',
          'torch_settings',
          'default_settings',
          'environment_parameters',
        ],
        [''],
      ),
      ...grid(
        ['env_settings'],
        [
          '{num_envs: 2}',
          '{num_envs: 2, env_path: game}',
          '{num_envs: 0}',
          '{num_areas: 0}',
          '{seed: -2}',
          '{seed: 7}',
          '{port: 1}',
          '{env_args: [a]}',
          '{env_args: 1}',
        ],
      ),
      ...grid(['engine_settings'], ['{time_scale: fast}', '{no_graphics: true}', '{timescale: 1}']),
      ...grid(
        ['checkpoint_settings'],
        [
          '{run_id: a, resume: true}',
          '{initialize_from: a}',
          '{inference: true}',
          '{force: true}',
          '{id: a}',
        ],
      ),
      ...grid(['torch_settings'], ['{device: cpu}', '{device: gpu}', '{threads: 1}']),
      ...grid(
        ['environment_parameters.mass'],
        [
          '1',
          '1e3',
          '',
          '{min_value: 1}',
          '{sampler_type: normal, sampler_parameters: {}}',
          '{sampler_type: gaussian, sampler_parameters: {mean: 1}}',
          '{sampler_type: gaussian, sampler_parameters: {std: 1}}',
          '{sampler_type: uniform, sampler_parameters: {min_value: 2}}',
          '{sampler_type: multirangeuniform, sampler_parameters: {intervals: [[0, 1], [3, 2]]}}',
          '{sampler_type: multirangeuniform, sampler_parameters: {intervals: [[0]]}}',
          '{sampler_type: multirangeuniform, sampler_parameters: {intervals: [[0, 1, 2]]}}',
          '{curriculum: []}',
        ],
      ),
      ...one({
        behaviours: '{}',
        debug: 'true',
        behavioral_cloning: '{demo_path: good}',
        behaviors: '{walker: {}}',
      }),
    ],
  ],
  [
    'curriculum',
    CURRICULUM,
    [
      {},
      ...grid(
        [
          `${LESSONS}.0.name`,
          `${LESSONS}.0.value`,
          `${LESSONS}.0.completion_criteria`,
          `${LESSONS}.0.completion_criteria.behavior`,
          `${LESSONS}.1.value.sampler_type`,
        ],
        [undefined],
      ),
      ...grid(
        under(`${LESSONS}.0.completion_criteria`, 'threshold measure behavior treshold'),
        [2],
      ),
    ],
  ],
  [
    'sac',
    SAC,
    inWalker([
      {},
      ...grid(
        under('hyperparameters', 'batch_size buffer_size learning_rate tau init_entcoef'),
        EDGES,
      ),
      ...grid(
        under('hyperparameters', 'steps_per_update reward_signal_steps_per_update beta num_epoch'),
        [0],
      ),
      ...one({
        'hyperparameters.buffer_init_steps': 9000,
        behavioral_cloning: '{demo_path: good}',
        'reward_signals.gail': '{demo_path: good}',
        'network_settings.memory': '{sequence_length: 32}',
      }),
    ]),
  ],
  [
    'poca',
    POCA,
    inWalker([
      {},
      ...one({
        'hyperparameters.shared_critic': 'true',
        behavioral_cloning: '{demo_path: good}',
        'reward_signals.gail': '{demo_path: good}',
      }),
    ]),
  ],
  [
    'defaults',
    DEFAULTS,
    [
      {},
      { 'default_settings.trainer_type': undefined },
      ...grid(
        [B],
        [
          '{}',
          '',
          '{trainer_type: sac}',
          '{trainer_type: poca}',
          '{hyperparameters: {batch_size: 8}}',
          '{network_settings: {memory: {}}}',
          '{reward_signals: {}}',
        ],
      ),
      { 'default_settings.trainer_type': 'poca', [B]: '{trainer_type: ppo}' },
      {
        'default_settings.behavioral_cloning': '{demo_path: good}',
        [B]: '{behavioral_cloning: {strength: 0.5}}',
      },
      {
        'default_settings.behavioral_cloning': '{demo_path: nowhere}',
        [B]: '{behavioral_cloning: }',
      },
      { 'behaviors.walker': '{behavioral_cloning: {demo_path: nowhere}}' },
    ],
  ],
  [
    'memory',
    MEMORY,
    inWalker([
      {},
      ...grid(under('network_settings.memory', 'sequence_length memory_size'), [
        ...EDGES,
        7,
        16,
        17,
        undefined,
      ]),
    ]),
  ],
  [
    'self-play',
    SELF_PLAY,
    inWalker([
      {},
      ...grid(
        under(
          'self_play',
          'save_steps swap_steps team_change window play_against_latest_model_ratio',
        ),
        EDGES,
      ),
    ]),
  ],
  [
    'imitation',
    IMITATION,
    inWalker([
      {},
      ...grid(
        under('behavioral_cloning', 'steps strength samples_per_update batch_size num_epoch'),
        [...EDGES, ''],
      ),
      ...grid(under('reward_signals.gail', 'gamma strength learning_rate encoding_size'), EDGES),
      ...grid(
        ['behavioral_cloning.demo_path', 'reward_signals.gail.demo_path'],
        [
          undefined,
          '',
          'nowhere',
          '[good]',
          '"good\\a.demo"',
          'good/a.demo',
          'upper',
          'upper/A.DEMO',
          'nested',
          'mixed',
          'hollow',
          ...Object.keys(DEMOS).filter((name) => !name.includes('/')),
        ],
      ),
    ]),
  ],
  [
    'camera',
    PPO,
    inWalker([
      ...grid(
        ['network_settings.vis_encode_type'],
        [undefined, 'match3', 'resnet', 'nature_cnn', 'fully_connected'],
      ),
      ...[
        '{gail: {demo_path: maze.demo}}',
        '{gail: {demo_path: maze.demo, network_settings: {vis_encode_type: match3}}}',
        '{curiosity: {}}',
        '{rnd: {}}',
        '{extrinsic: {}}',
      ].map((signals) => ({
        'network_settings.vis_encode_type': 'match3',
        reward_signals: signals,
      })),
    ]),
    MAZE,
  ],
];

/** What only the text can get wrong. */
const TEXTS: Record<string, string | Uint8Array> = {
  empty: '',
  'a list': '- behaviors\n',
  'byte order mark': `\ufeff${PPO}`,
  CRLF: PPO.replaceAll('\n', '\r\n'),
  CR: PPO.replaceAll('\n', '\r'),
  'UTF-16': Buffer.from(`\ufeff${PPO}`, 'utf16le'),
  'Latin-1': Buffer.from(`# café\n${PPO}`, 'latin1'),
  'tab indent': PPO.replaceAll('  ', '\t'),
  'tab after a colon': PPO.replace(': ppo', ':\tppo'),
  'trailing tab': PPO.replace('ppo', 'ppo\t'),
  'tab in a comment': `# a\tb\n${PPO}`,
  'no space after a colon': PPO.replace(': 5000', ':5000'),
  'bad indent': PPO.replace('    max_steps', '     max_steps'),
  'repeated key': `${PPO}    max_steps: 6000\n`,
  'document markers': `%YAML 1.1\n---\n${PPO}...\n`,
  'two documents': `${PPO}---\n${PPO}`,
  'Windows path': `${PPO}checkpoint_settings: {results_dir: "C:\\Users"}\n`,
  'comment against a quote': PPO.replace('ppo', '"ppo"#a'),
  'control character': `# \x07\n${PPO}`,
  'Python tag': PPO.replace('5000', '!!python/int 5000'),
  'core tag': PPO.replace('5000', '!!float 5e3'),
  merge: `${PPO.replace('Walker:', 'Other: &other')}  Walker:\n    <<: *other\n`,
  'merge of a number': `${PPO}    <<: 1\n`,
  'unknown alias': `${PPO}  Other: *other\n`,
  'repeated anchor': PPO.replace('5000', '&a 5000').replace('16', '&a 16'),
  'flow over unindented lines': `${PPO}    reward_signals: {\n  extrinsic: {}\n}\n`,
  'flat format': FLAT,
};

export const CASES: Case[] = [
  ...MUTATIONS.flatMap(([name, config, list, spec = WALKER]) =>
    list.map((changes) => ({
      name: `${name} [${describeChanges(changes)}]`,
      text: mutated(config, changes),
      spec,
    })),
  ),
  ...Object.entries(TEXTS).map(([name, text]) => ({ name, text, spec: WALKER })),
];
