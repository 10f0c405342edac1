// Puts an IsaacGymEnvs config together from its root, task and train files, as Hydra does.
import { basename, dirname, extname, join, relative, resolve, sep } from 'node:path';
import { explain, RetakeError } from '../../demo/errors.ts';
import { readConfigFile } from '../config-file.ts';
import { lineOf, Problems, type Subject } from '../preflight/findings.ts';
import { withOverrides } from '../preflight/overrides.ts';
import { readSettings } from '../preflight/read-settings.ts';
import { kindOf, type Surroundings } from '../preflight/surroundings.ts';
import {
  at,
  childrenOf,
  merged,
  nameOf,
  textOf,
  type Path,
  type Setting,
} from '../yaml/setting.ts';
import { resolveAll } from './interpolation.ts';

const MAX_FILES = 100;
const TRAIN_ENDING = /(PPO|SAC).*$/;
/** What a task file reads of the root, for a pair that was copied out without it. */
const BARE_ROOT = "num_envs: ''\nmax_iterations: ''";
/** For a train file that stands alone. -1 means that the number is set elsewhere. */
const BARE_TASK = "task: {env: {numEnvs: '${resolve_default:-1,${...num_envs}}'}}";

type Role = 'root' | 'task' | 'train';

/** The whole config that `given` is part of, with its references resolved. */
export async function compose(
  text: string,
  given: Setting,
  surroundings: Surroundings,
  problems: Problems,
): Promise<Setting | undefined> {
  return new Composer(text, given, surroundings, problems).compose();
}

class Composer {
  readonly #path: string;
  /** The option that is chosen for each group, such as `task`. */
  readonly #choices = new Map<string, string>();
  readonly #groups = new Set<string>();
  #files = 0;
  #isBroken = false;

  constructor(
    private readonly text: string,
    private readonly given: Setting,
    private readonly surroundings: Surroundings,
    private readonly problems: Problems,
  ) {
    this.#path = given.place.file;
  }

  async compose(): Promise<Setting | undefined> {
    const role = roleOf(this.given);
    const name = basename(this.#path, extname(this.#path));
    const rootPath = role === 'root' ? this.#path : join(dirname(this.#path), '..', 'config.yaml');
    const hasRoot =
      role === 'root' ||
      (basename(dirname(resolve(this.#path))) === role && (await this.#exists(rootPath)));
    const { overrides = [] } = this.surroundings;
    if (role !== 'root')
      this.#choices
        .set(role, name)
        .set('task', role === 'task' ? name : name.replace(TRAIN_ENDING, ''));
    for (const { key, value } of overrides) this.#choices.set(key, value);

    const whole = hasRoot
      ? await this.#load(rootPath, dirname(rootPath), lineOf(this.#path))
      : await this.#loadPair(role);
    if (!whole || this.#isBroken) return undefined;
    const values = overrides.filter(({ key }) => !this.#groups.has(key));
    const own = { ...without('hydra', whole), place: this.given.place };
    const overridden = withOverrides(own, values, 'omegaconf', this.problems);
    return resolveAll(overridden, hasRoot, this.problems);
  }

  /** Without a root file, the partner is looked for by name, then among the files named with it. */
  async #loadPair(role: Role): Promise<Setting> {
    const folder = dirname(this.#path);
    const other = role === 'task' ? 'train' : 'task';
    const task = this.#choices.get('task')!;
    const name = `${other === 'task' ? task : (this.#choices.get('train') ?? `${task}PPO`)}.yaml`;
    this.#groups.add('task').add('train');
    const parts: [string, string][] = [[role, this.#path]];
    for (const path of [
      join(folder, '..', other, name),
      join(folder, name),
      ...(this.surroundings.companions ?? []),
    ]) {
      const partner =
        parts.length === 1 && (await this.#exists(path)) ? await this.#peek(path) : undefined;
      if (partner && roleOf(partner) === other) parts.push([other, path]);
    }
    const bare = role === 'train' && parts.length === 1 ? `${BARE_ROOT}\n${BARE_TASK}` : BARE_ROOT;
    let whole = readSettings(bare, this.#path, 'omegaconf', this.problems)!;
    for (const [group, path] of parts) {
      const part = await this.#load(path, folder, lineOf(this.#path));
      if (part) whole = merged(whole, mounted([group], part));
    }
    return whole;
  }

  /** A file with all that its `defaults` list brings in. Later entries win. */
  async #load(path: string, top: string, asker: Subject): Promise<Setting | undefined> {
    const own = await this.#read(path, asker);
    if (!own) return undefined;
    const entries = childrenOf(at(own, 'defaults'));
    const self = without('defaults', own);
    let whole: Setting = { ...self, type: 'map', value: new Map() };
    for (const entry of entries) {
      const part =
        textOf(entry) === '_self_' ? self : await this.#loadEntry(entry, dirname(path), top);
      if (part) whole = { ...merged(whole, part), place: self.place };
    }
    return entries.some((entry) => textOf(entry) === '_self_') ? whole : merged(whole, self);
  }

  /** `Name` inherits from a sibling; `group: Name` mounts a file of that folder under `group`. */
  async #loadEntry(entry: Setting, folder: string, top: string): Promise<Setting | undefined> {
    const fileOf = (name: string): string =>
      join(name.startsWith('/') ? top : folder, name.replace(/(\.yaml)?$/, '.yaml'));
    const [choice] = childrenOf(entry);
    if (!choice) return this.#load(fileOf(textOf(entry) ?? ''), top, entry);

    const [, keyword, group = '', place = group] =
      /^(?:(override|optional) )?([^@]*)(?:@(.*))?$/.exec(nameOf(choice)) ?? [];
    if (keyword === 'override' || group.startsWith('hydra/')) return undefined;
    const id = relative(top, fileOf(group))
      .replace(/\.yaml$/, '')
      .replaceAll(sep, '/');
    const option = (this.#choices.get(id) ?? textOf(choice))?.replace(
      /\$\{(\w+)\}/g,
      (whole, other: string) => this.#choices.get(other) ?? whole,
    );
    this.#groups.add(id);
    if (option === undefined) return undefined;
    this.#choices.set(id, option);
    const path = fileOf(`${group}/${option}`);
    // A train file that goes by another name than its task must be told which that is.
    const isGuess =
      roleOf(this.given) !== 'root' &&
      ['task', 'train'].includes(id) &&
      !this.surroundings.overrides?.some(({ key }) => key === id);
    if ((keyword === 'optional' || isGuess) && !(await this.#exists(path))) {
      if (!isGuess) return undefined;
      const message = `There is no "${path}" to go with this file, so it was not checked. Name the ${id} file that you train with: --set ${id}=NAME.`;
      this.problems.add('warning', 'size-unknown', this.given, message);
      this.#isBroken = true;
      return undefined;
    }
    const part = await this.#load(path, top, entry);
    return (
      part &&
      mounted(
        place.split(/[./]/).filter((key) => key && !/^_(here|global)_$/.test(key)),
        part,
      )
    );
  }

  async #read(path: string, asker: Subject): Promise<Setting | undefined> {
    const isGiven = resolve(path) === resolve(this.#path);
    let root: Setting | undefined;
    try {
      if (++this.#files > MAX_FILES)
        throw new RetakeError(
          'too-large',
          `Over ${MAX_FILES} files are drawn in, so their defaults probably lead in a circle.`,
        );
      if (!(await this.surroundings.allows(path)))
        throw new RetakeError(
          'file-access',
          'It is outside the folders that this server was given.',
        );
      const text = isGiven ? this.text : (await readConfigFile(path)).text;
      root = readSettings(text, isGiven ? this.#path : path, 'omegaconf', this.problems);
    } catch (error) {
      this.problems.add(
        'error',
        'bad-reference',
        asker,
        `"${path}" is needed here. ${explain(error).message}`,
      );
    }
    this.#isBroken ||= !root;
    return root;
  }

  async #peek(path: string): Promise<Setting | undefined> {
    const file = await readConfigFile(path).catch(() => undefined);
    return file && readSettings(file.text, path, 'omegaconf', new Problems());
  }

  async #exists(path: string): Promise<boolean> {
    return (await kindOf(path, this.surroundings)) === 'file';
  }
}

function roleOf(file: Setting): Role {
  if (childrenOf(at(file, 'defaults')).some((entry) => at(entry, 'task'))) return 'root';
  return (at(file, 'params') ?? basename(dirname(resolve(file.place.file))) === 'train')
    ? 'train'
    : 'task';
}

function mounted(path: Path, setting: Setting): Setting {
  return path.reduceRight<Setting>(
    (inner, key) => ({ ...inner, type: 'map', value: new Map([[key, inner]]) }),
    setting,
  );
}

function without(key: string, setting: Setting): Setting {
  const entries = setting.type === 'map' ? [...setting.value] : [];
  return { ...setting, type: 'map', value: new Map(entries.filter(([name]) => name !== key)) };
}
