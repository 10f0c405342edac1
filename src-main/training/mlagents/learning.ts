// What only shows when the settings of a behaviour are taken together.
import type { Problems } from '../preflight/findings.ts';
import { setTo } from '../preflight/fixes.ts';
import { isTruthy } from '../preflight/values.ts';
import { at, childrenOf, nameOf } from '../yaml/setting.ts';
import { HYPERPARAMETERS } from './behavior-schema.ts';
import { Behavior } from './behavior.ts';

type Check = (behavior: Behavior, problems: Problems) => void;

const trainerType: Check = (behavior, problems) => {
  const { trainer, defaults, settings, name } = behavior;
  const hyperparameters = behavior.at('hyperparameters');
  if (!defaults && hyperparameters && !behavior.at('trainer_type') && !behavior.at('trainer')) {
    const message =
      'There are hyperparameters, but no trainer_type to say whose. Add trainer_type.';
    const owner = (['ppo', 'sac'] as const).find((candidate) =>
      childrenOf(hyperparameters).every((child) => nameOf(child) in HYPERPARAMETERS[candidate]),
    );
    problems.add(
      'error',
      'missing-key',
      hyperparameters,
      message,
      owner && setTo([...settings.path, 'trainer_type'], owner),
    );
  }
  const inherited = defaults && new Behavior(defaults).trainer;
  if (!trainer || !inherited) return;
  const foreign = Object.keys(HYPERPARAMETERS[inherited]).filter(
    (key) => !(key in HYPERPARAMETERS[trainer]),
  );
  if (foreign.length === 0) return;
  const message = `"${name}" trains with ${trainer}, but inherits every ${inherited} setting from default_settings, written there or not, and ${trainer} refuses ${foreign.join(', ')}. Give both the same trainer_type, or do without default_settings.`;
  problems.add('error', 'conflicting-settings', behavior.closest(['trainer_type']), message);
};

const memory: Check = (behavior, problems) => {
  const { sequenceLength, batchSize } = behavior;
  if (!sequenceLength) return;
  const { value, subject, path } = sequenceLength;
  const horizon = behavior.quantity(['time_horizon'], 64).value;
  if (value > batchSize.value) {
    const message = `With memory on, sequence_length (${value}) may not be above batch_size (${batchSize.value}). Lower sequence_length to ${batchSize.value}, or raise batch_size to ${value}.`;
    problems.add(
      'error',
      'sequence-too-long',
      subject,
      message,
      batchSize.value > 0 ? setTo(path, batchSize.value) : undefined,
    );
  } else if (value > horizon && horizon > 0) {
    const message = `sequence_length (${value}) is above time_horizon (${horizon}), so the rest of every sequence is padding. Raise time_horizon to ${value}.`;
    problems.add('note', 'no-effect', subject, message);
  }
};

const updates: Check = (behavior, problems) => {
  const { batchSize, bufferSize, maxSteps, trainer } = behavior;
  if (bufferSize.value < batchSize.value) {
    const message = `buffer_size (${bufferSize.value}) is below batch_size (${batchSize.value}), so the buffer may be emptied before it ever holds a batch, and no update made. Make it several batches large.`;
    problems.add(
      'warning',
      'never-learns',
      bufferSize.subject,
      message,
      setTo(bufferSize.path, 10 * batchSize.value),
    );
  }
  const waits =
    trainer === 'sac'
      ? [behavior.quantity(['hyperparameters', 'buffer_init_steps'], 0), batchSize]
      : [bufferSize];
  const wait = waits.find(({ value }) => maxSteps.value <= value);
  if (wait) {
    const message = `max_steps (${maxSteps.value}) is not above ${wait.path.at(-1)!} (${wait.value}), so the run ends before its first update. Raise max_steps.`;
    problems.add('warning', 'never-learns', maxSteps.subject, message);
  }
};

const checkpoints: Check = (behavior, problems) => {
  const isEven = isTruthy(behavior.at('even_checkpoints'));
  const { value, subject } = behavior.quantity(
    [isEven ? 'keep_checkpoints' : 'checkpoint_interval'],
    1,
  );
  if (value !== 0) return;
  const message = `${nameOf(subject)} is 0, and the trainer divides by it. Set it above 0.`;
  problems.add('error', 'out-of-range', subject, message);
};

const rewards: Check = (behavior, problems) => {
  const section = behavior.section('reward_signals');
  if (!section) return;
  const signals = childrenOf(section);
  const inheritsReward =
    behavior.defaults && !at(behavior.defaults, 'reward_signals') && !at(section, 'extrinsic');
  const isSilent = signals.every(
    (signal) =>
      behavior.quantity(['reward_signals', nameOf(signal), 'strength'], 1, 'float').value === 0,
  );
  if (inheritsReward) {
    const message =
      "The game's reward stays on, though it is not listed: default_settings brings it. To turn it off, add extrinsic with strength 0.";
    problems.add('note', 'no-effect', section, message);
  } else if (signals.length === 0) {
    problems.add(
      'error',
      'missing-key',
      section,
      'reward_signals is empty, and the trainer needs one. Add extrinsic, or remove the section.',
    );
  } else if (isSilent && !behavior.cloning) {
    const message =
      'Every reward signal has strength 0 and nothing is cloned, so there is nothing to learn from. Raise a strength.';
    problems.add('warning', 'never-learns', section, message);
  }
  for (const signal of signals) {
    const ownMemory = at(signal, 'network_settings', 'memory');
    if (ownMemory?.type === 'map')
      problems.add(
        'warning',
        'no-effect',
        ownMemory,
        "The trainer drops memory from a reward signal's network. Remove it.",
      );
  }
};

const cloning: Check = (behavior, problems) => {
  if (!behavior.cloning) return;
  const { bufferSize, trainer } = behavior;
  const steps = behavior.quantity(['behavioral_cloning', 'steps'], 0);
  if (trainer !== 'sac' && steps.value > 0 && steps.value <= bufferSize.value) {
    const message = `Cloning fades out over ${steps.value} steps, but runs only once every buffer_size (${bufferSize.value}), so it gets one round. Raise steps, or set it to 0 to clone throughout.`;
    problems.add('warning', 'no-effect', steps.subject, message);
  }
  const length = behavior.sequenceLength?.value ?? 1;
  const batch = behavior.cloningBatchSize;
  const sequences = Math.max(1, Math.floor(batch / length));
  const samples = behavior.quantity(['behavioral_cloning', 'samples_per_update'], 0);
  if (samples.value >= sequences && samples.value < sequences * length) {
    const message = `samples_per_update (${samples.value}) is less than one batch of sequences (${sequences * length}), so nothing is cloned. Raise it, or set it to 0 for no limit.`;
    problems.add(
      'warning',
      'never-learns',
      samples.subject,
      message,
      setTo(samples.path, sequences * length),
    );
  }
};

const selfPlay: Check = (behavior, problems) => {
  if (!behavior.section('self_play')) return;
  const saveSteps = behavior.quantity(['self_play', 'save_steps'], 20_000).value;
  const { value, subject } = behavior.quantity(['self_play', 'team_change'], 5 * saveSteps);
  if (!(value > behavior.maxSteps.value)) return;
  const message = `team_change (${value}) is above max_steps (${behavior.maxSteps.value}), so in an asymmetric game the other team never learns. Lower it.`;
  problems.add('warning', 'no-effect', subject, message);
};

/** What the trainer works out while it loads the file, for `default_settings` as for a behaviour. */
export const LOADING_CHECKS: readonly Check[] = [trainerType, memory];
export const LEARNING_CHECKS: readonly Check[] = [updates, checkpoints, rewards, cloning, selfPlay];
