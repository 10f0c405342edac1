import { numberOf, type Cast } from '../preflight/values.ts';
import { TRAINERS, type Trainer } from '../trainers.ts';
import { at, merged, nameOf, textOf, type Path, type Setting } from '../yaml/setting.ts';

/** A number that the trainer will use, whether the file gives it or not. */
export interface Quantity {
  /** NaN if what the file gives is no number, so that no comparison with it holds. */
  readonly value: number;
  /** The setting, or else the nearest section that is there. */
  readonly subject: Setting;
  /** Where to write another value. */
  readonly path: Path;
}

/** One behaviour as the trainer will see it: over `default_settings`, over the built-in values. */
export class Behavior {
  readonly settings: Setting;
  readonly name: string;

  constructor(
    own: Setting,
    readonly defaults?: Setting,
  ) {
    this.settings = merged(defaults, own);
    this.name = nameOf(own);
  }

  /** Absent if the config names one that does not exist. */
  get trainer(): Trainer | undefined {
    const type = this.at('trainer_type');
    return type ? TRAINERS.find((trainer) => trainer === textOf(type)) : 'ppo';
  }

  get batchSize(): Quantity {
    return this.quantity(['hyperparameters', 'batch_size'], this.trainer === 'sac' ? 128 : 1024);
  }

  get cloningBatchSize(): number {
    return this.quantity(['behavioral_cloning', 'batch_size'], 0).value || this.batchSize.value;
  }

  get bufferSize(): Quantity {
    return this.quantity(
      ['hyperparameters', 'buffer_size'],
      this.trainer === 'sac' ? 50_000 : 10_240,
    );
  }

  get maxSteps(): Quantity {
    return this.quantity(['max_steps'], 500_000, 'int-of-float');
  }

  /** Absent with memory off. */
  get sequenceLength(): Quantity | undefined {
    const path = ['network_settings', 'memory'];
    return (this.at(...path)?.type ?? 'null') === 'null'
      ? undefined
      : this.quantity([...path, 'sequence_length'], 64);
  }

  get cloning(): Setting | undefined {
    return this.section('behavioral_cloning');
  }

  get gail(): Setting | undefined {
    return this.section('reward_signals', 'gail');
  }

  at(...path: Path): Setting | undefined {
    return at(this.settings, ...path);
  }

  section(...path: Path): Setting | undefined {
    const setting = this.at(...path);
    return setting?.type === 'map' ? setting : undefined;
  }

  /** The setting at `path`, or else the nearest section around it. */
  closest(path: Path): Setting {
    return this.at(...path) ?? this.closest(path.slice(0, -1));
  }

  quantity(path: Path, builtIn: number, cast: Cast = 'int'): Quantity {
    const setting = this.at(...path);
    const value = (setting?.type ?? 'null') === 'null' ? builtIn : (numberOf(setting, cast) ?? NaN);
    return { value, subject: this.closest(path), path: [...this.settings.path, ...path] };
  }
}
