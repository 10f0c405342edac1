import { explainAt, RetakeError } from '../demo/errors.ts';
import { listed } from '../demo/words.ts';
import { readConfigFile, type ConfigFile } from './config-file.ts';
import { Behavior } from './mlagents/behavior.ts';
import { numberOf } from './preflight/values.ts';
import { actionScaleFor, TRAINERS, type Trainer } from './trainers.ts';
import { excerpt, inTurn, put, remove, setValue, unshare, type Edit } from './yaml/edit.ts';
import { loadYaml } from './yaml/load.ts';
import { literal } from './yaml/scalars.ts';
import { at, childrenOf, merged, nameOf, textOf, type Path, type Setting } from './yaml/setting.ts';
import { YamlError } from './yaml/syntax.ts';

const GAIL = ['reward_signals', 'gail'];
const CLONING = ['behavioral_cloning'];

/** A person's own ML-Agents config, to which an export adds only what imitation needs. */
export class BaseConfig {
  private constructor(
    private readonly file: ConfigFile,
    private readonly root: Setting,
  ) {}

  static async read(path: string): Promise<BaseConfig> {
    try {
      const file = await readConfigFile(path);
      const { root } = loadYaml(file.text);
      if (at(root, 'behaviors') ?? at(root, 'default_settings')) return new BaseConfig(file, root);
      throw new RetakeError(
        'not-a-config',
        'This has neither "behaviors" nor "default_settings", so ML-Agents cannot train from it.',
        'If it is in the old flat format, "retake preflight --fix" converts it.',
      );
    } catch (error) {
      throw explainAt(error instanceof YamlError ? `${path}:${error.line}` : path, error);
    }
  }

  /** The trainer of its first behaviour. */
  get trainer(): Trainer | undefined {
    const [first = ''] = childrenOf(at(this.root, 'behaviors')).map(nameOf);
    return this.#trainerOf(first);
  }

  /** Throws if it would train `behavior` on actions that are scaled for another trainer. */
  assertTrains(behavior: string, trainer: Trainer): void {
    const own = this.#trainerOf(behavior);
    if (!own || actionScaleFor(own) === actionScaleFor(trainer)) return;
    throw new RetakeError(
      'trainer-mismatch',
      `"${this.file.path}" trains "${behavior}" with ${own}, but this export is for ${trainer}.`,
      `Export for that trainer (--trainer ${own}), or change its trainer_type.`,
    );
  }

  /** This config with the imitation of `generated`, and what its owner should know about that. */
  withImitation(generated: string): { text: string; notes: string[] } {
    const notes: string[] = [];
    const edits = childrenOf(at(loadYaml(generated).root, 'behaviors')).flatMap((model) => {
      const name = nameOf(model);
      if (!at(this.root, ...model.path)) notes.push(this.#absence(name));
      const own = this.#settingsOf(name);
      if (!own) return [unshare(model.path), put(['behaviors'], excerpt(generated, model))];
      if (!at(model, ...GAIL) && at(this.root, 'default_settings', ...GAIL))
        notes.push(
          `"${name}" keeps GAIL, because default_settings turns it on for every behaviour.`,
        );
      return [GAIL, CLONING].flatMap((section) => [
        unshare([...model.path, ...section, 'demo_path']),
        this.#adopt(section, own, model, generated),
      ]);
    });
    return { text: this.file.inOwnStyle(inTurn(...edits)(this.file.text)), notes };
  }

  /** A section that the person wrote keeps its settings, and only gets the new demos. */
  #adopt(section: Path, own: Setting, model: Setting, generated: string): Edit {
    const path = [...model.path, ...section];
    const wanted = at(model, ...section);
    const isInherited = at(this.root, 'default_settings', ...section)?.type === 'map';
    const demoPath = textOf(at(wanted ?? at(model, ...CLONING), 'demo_path'))!;
    const repoint = setValue([...path, 'demo_path'], literal(demoPath));
    if (!wanted && isInherited) return section === GAIL ? repoint : setValue(path, 'null');
    if (wanted && at(own, ...section)?.type === 'map') return repoint;

    const change = wanted ? put(path.slice(0, -1), excerpt(generated, wanted)) : remove(path);
    if (section === CLONING) {
      if (!wanted) return change;
      // Cloning was sized for this batch, and would otherwise use the person's.
      const batch = at(wanted, 'batch_size') ?? at(model, 'hyperparameters', 'batch_size')!;
      // With room for less than one sequence, a round would clone nothing.
      const length = new Behavior(own).sequenceLength?.value ?? 1;
      const samples = numberOf(at(wanted, 'samples_per_update'), 'int') ?? 0;
      const room = setValue([...path, 'samples_per_update'], literal(length));
      const isCramped = samples > 0 && samples < length;
      return inTurn(change, put(path, excerpt(generated, batch)), ...(isCramped ? [room] : []));
    }
    // A list of signals replaces the default one, which is the game's reward, and may not be empty.
    const others = childrenOf(at(own, 'reward_signals')).filter(
      (signal) => nameOf(signal) !== 'gail',
    );
    const needsReward = wanted
      ? !at(own, 'reward_signals')
      : at(own, ...GAIL) && others.length === 0;
    const reward = put(path.slice(0, -1), 'extrinsic:\n  gamma: 0.99\n  strength: 1.0\n');
    return needsReward ? inTurn(reward, change) : change;
  }

  #absence(behavior: string): string {
    const names = childrenOf(at(this.root, 'behaviors')).map((other) => `"${nameOf(other)}"`);
    const source = at(this.root, 'default_settings') ? 'its default_settings' : "Retake's settings";
    const instead = names.length > 0 ? ` (it has ${listed(names)})` : '';
    return `"${this.file.path}" has no behaviour "${behavior}"${instead}, so that was added with ${source}.`;
  }

  #settingsOf(behavior: string): Setting | undefined {
    const defaults = at(this.root, 'default_settings');
    const own = at(this.root, 'behaviors', behavior);
    return own ? merged(defaults, own) : defaults;
  }

  #trainerOf(behavior: string): Trainer | undefined {
    const settings = this.#settingsOf(behavior);
    const type = settings && (textOf(at(settings, 'trainer_type')) ?? 'ppo');
    return TRAINERS.find((trainer) => trainer === type);
  }
}
