// The sizes that rl_games' PPO must be able to divide by one another.
import { basename } from 'node:path';
import { counted } from '../../demo/words.ts';
import type { Problems } from '../preflight/findings.ts';
import { renameTo, setTo } from '../preflight/fixes.ts';
import { numberOf } from '../preflight/values.ts';
import { at, nameOf, textOf, type Setting } from '../yaml/setting.ts';

const DEFAULT_SEQUENCE = 4;
/** Beyond this no batch fits in memory, and the search for divisors would take long. */
const MAX_BATCH = 2 ** 40;
/** Environments of rl_games that hold several agents, and say how many only once they run. */
const TEAM_ENVIRONMENTS = /^(smac|multiwalker)/;

/** One network's share of the rollout: the actor's, or the central value's. */
interface Learner {
  readonly section: Setting;
  readonly isRecurrent: boolean;
  /** Absent where only the running environment knows. */
  readonly agents: number | undefined;
  readonly whose: string;
}

export function checkBatches(
  params: Setting,
  agents: number | undefined,
  problems: Problems,
): void {
  const config = at(params, 'config');
  const horizon = sizeOf(at(config, 'horizon_length'));
  if (!config || !horizon) return;
  const central = at(config, 'central_value_config');
  const hasTeams = TEAM_ENVIRONMENTS.test(textOf(at(config, 'env_name')) ?? '');
  const learners: Learner[] = [
    {
      section: config,
      isRecurrent: !!at(params, 'network', 'rnn'),
      agents: agents ?? (hasTeams ? undefined : 1),
      whose: 'Each batch',
    },
  ];
  if (central?.type === 'map')
    learners.push({
      section: central,
      isRecurrent: !!at(central, 'network', 'rnn'),
      agents: 1,
      whose: "The central value's batch, which counts no agents,",
    });
  const sizes = new Sizes(config, horizon, problems);
  for (const learner of learners) sizes.check(learner);
  sizes.checkOldName(learners.some(({ isRecurrent }) => isRecurrent));
}

class Sizes {
  readonly #actors: Setting | undefined;
  readonly #sequence: number;

  constructor(
    private readonly config: Setting,
    private readonly horizon: number,
    private readonly problems: Problems,
  ) {
    this.#actors = at(config, 'num_actors');
    this.#sequence = sizeOf(at(config, 'seq_length')) ?? DEFAULT_SEQUENCE;
  }

  check(learner: Learner): void {
    const { section, agents, isRecurrent } = learner;
    const setting = at(section, 'minibatch_size') ?? at(section, 'minibatch_size_per_env');
    if (!setting) {
      const message = `${nameOf(section)} has neither minibatch_size nor minibatch_size_per_env. Add one.`;
      this.problems.add('error', 'missing-key', section, message);
      return;
    }
    const isPerEnvironment = nameOf(setting) !== 'minibatch_size';
    if (isPerEnvironment && section === this.config)
      this.problems.add(
        'note',
        'missing-key',
        setting,
        'rl_games 1.6.1, which Isaac projects often pin, also needs minibatch_size.',
      );
    if (isRecurrent) this.#checkSequences('With an RNN, horizon_length', this.horizon);
    const size = sizeOf(setting);
    if (isPerEnvironment && (numberOf(setting, 'none') ?? 1) <= 0)
      this.problems.add(
        'error',
        'out-of-range',
        setting,
        'minibatch_size_per_env must be above 0.',
      );
    if (!size || !this.#actors) return;
    const actors = sizeOf(this.#actors);
    if (!actors) {
      if (!isPerEnvironment) this.#sayWhatWorks(setting, size, agents ?? 1);
      return;
    }

    const minibatch = isPerEnvironment ? size * actors : size;
    const batch = actors * this.horizon * (agents ?? 1);
    if (batch > MAX_BATCH) {
      this.problems.add(
        'error',
        'out-of-range',
        this.#actors,
        `A batch of ${batch} steps fits in no memory. Lower num_actors or horizon_length.`,
      );
      return;
    }
    if (batch % minibatch !== 0) this.#reportRemainder(learner, setting, actors, minibatch);
    else if (isRecurrent) this.#checkSequences('With an RNN, the minibatch', minibatch);
    else if (agents)
      this.#checkSequences('Since rl_games 1.6.5, even without an RNN, the batch', batch);
  }

  checkOldName(isRecurrent: boolean): void {
    const old = at(this.config, 'seq_len');
    if (!old || !isRecurrent || sizeOf(old) === this.#sequence) return;
    const message = `rl_games no longer reads seq_len, so the RNN trains on sequences of ${this.#sequence}. It is now called seq_length.`;
    this.problems.add(
      'warning',
      'retired-key',
      old,
      message,
      at(this.config, 'seq_length') ? undefined : renameTo(old, 'seq_length'),
    );
  }

  #reportRemainder(
    { agents, isRecurrent, whose }: Learner,
    setting: Setting,
    actors: number,
    minibatch: number,
  ): void {
    const perActor = this.horizon * (agents ?? 1);
    const batch = actors * perActor;
    const product = `${counted(actors, 'environment')}${this.#source()} × horizon_length ${this.horizon}${agents && agents > 1 ? ` × ${agents} agents` : ''} = ${batch}`;
    if (!agents) {
      const message = `${whose} is ${product} for each agent, which divides into minibatches of ${minibatch} only if an environment has a multiple of ${counted(minibatch / gcd(minibatch, batch), 'agent')}. Give their number (--agents) to be sure.`;
      this.problems.add('warning', 'size-unknown', setting, message);
      return;
    }
    const scale = nameOf(setting) === 'minibatch_size' ? 1 : actors;
    const fitting = divisorsOf(batch / scale).filter(
      (size) => !isRecurrent || (size * scale) % this.#sequence === 0,
    );
    const sizes = around(minibatch / scale, fitting);
    const step = minibatch / gcd(minibatch, perActor);
    const below = Math.floor(actors / step) * step;
    const counts =
      scale === 1
        ? `, or use ${[below, below + step].filter(Boolean).join(' or ')} environments (any multiple of ${step})`
        : '';
    const message = `${whose} is ${product} steps, which does not divide into minibatches of ${minibatch}. Set ${nameOf(setting)} to ${sizes.join(' or ') || 'a divisor of that'}${counts}.`;
    this.problems.add(
      'error',
      'minibatch-size',
      setting,
      message,
      sizes[0] ? setTo(setting.path, sizes[0]) : undefined,
    );
  }

  #sayWhatWorks(setting: Setting, minibatch: number, agents: number): void {
    const step = minibatch / gcd(minibatch, this.horizon * agents);
    const message = `The number of environments is set outside this file. With horizon_length ${this.horizon} and minibatch_size ${minibatch} it must be a multiple of ${step}. To check yours, add --set num_envs=N.`;
    this.problems.add('warning', 'size-unknown', setting, message);
  }

  #checkSequences(what: string, size: number): void {
    if (size % this.#sequence === 0) return;
    const setting = at(this.config, 'seq_length');
    const choices = around(this.#sequence, divisorsOf(gcd(size, this.horizon)));
    const message = `${what} (${size}) must divide by seq_length (${this.#sequence}${setting ? '' : ', the default'}). Set seq_length to ${choices.join(' or ')}.`;
    const subject = setting ?? at(this.config, 'horizon_length')!;
    this.problems.add(
      'error',
      'sequence-length',
      subject,
      message,
      setTo([...this.config.path, 'seq_length'], choices[0]!),
    );
  }

  #source(): string {
    const source = this.#actors?.origin ?? this.#actors;
    if (source?.isOverride) return ' (as overridden)';
    return source && source !== this.#actors
      ? ` (${nameOf(source)}, line ${source.place.line} of ${basename(source.place.file)})`
      : '';
  }
}

function sizeOf(setting: Setting | undefined): number | undefined {
  const size = numberOf(setting, 'none');
  return size !== undefined && size > 0 && size <= MAX_BATCH && Number.isInteger(size)
    ? size
    : undefined;
}

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}

function divisorsOf(whole: number): number[] {
  const divisors = [];
  for (let low = 1; low * low <= whole; low++)
    if (whole % low === 0) divisors.push(low, whole / low);
  return divisors;
}

/** The closest candidate on each side, the closer one first. */
function around(wanted: number, candidates: readonly number[]): number[] {
  const below = Math.max(...candidates.filter((size) => size < wanted));
  const above = Math.min(...candidates.filter((size) => size > wanted));
  return [below, above]
    .filter(Number.isFinite)
    .sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
}
