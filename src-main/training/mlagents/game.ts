// A config against the game that it is for, as far as demos or the running game show that.
import { dirname, resolve } from 'node:path';
import { explainAt } from '../../demo/errors.ts';
import { groupBy } from '../../demo/group-by.ts';
import type { BehaviorSpec } from '../../demo/model.ts';
import { imageSize, sensorLabel, specDifferences, withoutTeam } from '../../demo/spec.ts';
import { listed as inWords } from '../../demo/words.ts';
import { findSources } from '../../library/sources.ts';
import { counterpartOf, matchSpecs } from '../match-specs.ts';
import type { Problems, Subject } from '../preflight/findings.ts';
import { renameTo, setTo } from '../preflight/fixes.ts';
import { bare, nearest } from '../preflight/nearest.ts';
import type { Surroundings } from '../preflight/surroundings.ts';
import { SMALLEST_IMAGE_SIDES } from '../trainers.ts';
import { at, textOf, type Setting } from '../yaml/setting.ts';
import type { Behavior } from './behavior.ts';
import { findDemos } from './demo-path.ts';
import { checkDemoSet, checkDemoUse, type DemoSet } from './demos.ts';

export interface Config {
  readonly root: Setting;
  readonly listed: readonly Behavior[];
  /** `default_settings`, which any behaviour that is not listed trains on. */
  readonly fallback: Behavior | undefined;
}

const NETWORKS = [[], ...['gail', 'curiosity', 'rnd'].map((signal) => ['reward_signals', signal])];

export async function checkAgainstGame(
  config: Config,
  surroundings: Surroundings,
  problems: Problems,
): Promise<void> {
  await new GameCheck(config, surroundings, problems).run();
}

class GameCheck {
  /** Cloning and GAIL usually name the same files, which are then reported on once. */
  readonly #seen = new Map<Behavior, Set<string>>();

  constructor(
    private readonly config: Config,
    private readonly surroundings: Surroundings,
    private readonly problems: Problems,
  ) {}

  async run(): Promise<void> {
    const { listed, fallback } = this.config;
    const { environment, demo } = this.surroundings;
    if (environment) {
      for (const spec of environment) {
        const behavior = this.#behaviorFor(spec, 'The game');
        if (behavior) await this.#checkBehavior(behavior, spec);
      }
    } else {
      for (const behavior of fallback && listed.length === 0 ? [fallback] : listed)
        await this.#checkBehavior(behavior);
    }
    if (demo !== undefined) await this.#checkGivenDemos(demo);
  }

  async #checkBehavior(behavior: Behavior, game?: BehaviorSpec): Promise<void> {
    if (game) this.#checkImages(behavior, game);
    for (const setting of [behavior.cloning, behavior.gail].flatMap(
      (user) => at(user, 'demo_path') ?? [],
    )) {
      const demos = await this.#read(
        await findDemos(setting, this.surroundings, this.problems),
        setting,
        behavior,
      );
      const spec = checkDemoSet(demos, this.problems);
      if (!spec) continue;
      if (!game) this.#behaviorFor(spec, 'The demo', behavior);
      this.#checkUse(behavior, demos, spec, game);
    }
  }

  /** Each folder under `path` is taken as the trainer would take it: as one demo. */
  async #checkGivenDemos(path: string): Promise<void> {
    const { root } = this.config;
    const subject = at(root, 'behaviors') ?? root;
    const sources = await findSources([path]);
    for (const { path: lost, error } of sources.filter((source) => source.error))
      this.problems.add('error', 'demo-missing', subject, explainAt(lost, error).message);
    const files = sources.flatMap((source) => (source.error ? [] : resolve(source.path)));
    const named = new Set([...this.#seen.values()].flatMap((seen) => [...seen]));
    for (const folder of groupBy(files, dirname)) {
      if (folder.every((file) => named.has(file))) continue;
      this.#checkGivenSet({ subject, reports: await this.surroundings.checkDemos(folder) });
    }
  }

  #checkGivenSet(demos: DemoSet): void {
    const { listed } = this.config;
    const spec = checkDemoSet(demos, this.problems);
    if (!spec) return;
    const behavior =
      this.#behaviorFor(spec, 'The demo') ?? (listed.length === 1 ? listed[0] : undefined);
    if (!behavior) return;
    const { environment } = this.surroundings;
    this.#checkUse(behavior, demos, spec, environment && counterpartOf(spec, environment));
    if (behavior.cloning ?? behavior.gail) return;
    const message = `"${behavior.name}" has neither behavioral_cloning nor gail, so no demo is learned from. "retake export --base" adds them to this config.`;
    this.problems.add('warning', 'no-effect', behavior.settings, message);
  }

  async #read(files: readonly string[], subject: Subject, behavior: Behavior): Promise<DemoSet> {
    const seen = this.#seen.get(behavior) ?? new Set();
    const isNew = files.some((file) => !seen.has(file));
    this.#seen.set(behavior, new Set([...seen, ...files]));
    return { subject, reports: isNew ? await this.surroundings.checkDemos(files) : [] };
  }

  #checkUse(behavior: Behavior, demos: DemoSet, spec: BehaviorSpec, game?: BehaviorSpec): void {
    checkDemoUse(behavior, demos, this.problems);
    if (!game) {
      this.#checkImages(behavior, spec);
      return;
    }
    const { verdict, remap, obstacles } = matchSpecs(spec, game);
    if (verdict === 'fits') return;
    const isRefused = verdict !== 'misordered';
    const cause = isRefused
      ? `The trainer refuses demos that differ from the game, and these do: ${specDifferences(spec, game).join('; ')}.`
      : "The demos have the game's sensors in another order, which the trainer does not notice.";
    const cure = obstacles.join(' ') || `To fit: ${remap.join('; ')}.`;
    const message = `${cause} ${cure} "retake match" sets them side by side.`;
    this.problems.add(isRefused ? 'error' : 'warning', 'spec-mismatch', demos.subject, message);
  }

  /** The settings that an agent of this name gets. `user` is the behaviour whose demo it is. */
  #behaviorFor(
    spec: BehaviorSpec,
    witness: 'The game' | 'The demo',
    user?: Behavior,
  ): Behavior | undefined {
    const { root, listed, fallback } = this.config;
    const name = withoutTeam(spec.name);
    const match = listed.find((behavior) => behavior.name === name);
    if (match ?? listed.length === 0) return match ?? fallback;

    const taken = new Set(this.surroundings.environment?.map((other) => withoutTeam(other.name)));
    const spare = listed.filter((behavior) => !taken.has(behavior.name));
    const slip = nearest(
      name,
      spare.map((behavior) => behavior.name),
    );
    const meant = user ?? spare.find((behavior) => behavior.name === slip || spare.length === 1);
    if (fallback && spare.length === 0) return fallback;
    // A demo may be older than a renaming, and the trainer never looks at its name.
    const isCertain = witness === 'The game';
    const fate = fallback
      ? 'silently trains it on default_settings alone'
      : 'stops once the game connects';
    const message = `${witness} calls the behaviour "${name}", but the config has ${inWords(listed.map((behavior) => `"${behavior.name}"`))}. ${isCertain ? 'The' : 'If the game does too, the'} trainer ${fate}. Use the Behavior Name that Unity shows.`;
    const isFixable =
      meant && (isCertain ? meant.name === slip || !fallback : bare(meant.name) === bare(name));
    const fix = isFixable ? renameTo(meant.settings, name) : undefined;
    this.problems.add(
      isCertain && !fallback ? 'error' : 'warning',
      'behavior-name',
      meant?.settings ?? at(root, 'behaviors')!,
      message,
      fix,
    );
    return fallback;
  }

  /** Each learned reward has an encoder of its own, which does not follow the policy's. */
  #checkImages(behavior: Behavior, spec: BehaviorSpec): void {
    const encoders = Object.entries(SMALLEST_IMAGE_SIDES);
    spec.sensors.forEach((sensor, index) => {
      const size = imageSize(sensor);
      if (!size) return;
      const side = Math.min(size.width, size.height);
      const [fitting] = encoders.find(([, smallest]) => side >= smallest) ?? [];
      for (const owner of NETWORKS.filter((path) => behavior.section(...path))) {
        const path = [...owner, 'network_settings', 'vis_encode_type'];
        const type = textOf(behavior.at(...path)) ?? 'simple';
        const [, smallest = 0] = encoders.find(([name]) => name === type) ?? [];
        if (side >= smallest || !fitting) continue;
        const whose =
          owner.length > 0
            ? `${owner.at(-1)!} has an encoder of its own, ${type}, which`
            : `the ${type} encoder`;
        const message = `The image ${sensorLabel(spec, index)} is ${size.width}x${size.height}, and ${whose} needs ${smallest}x${smallest}. Set vis_encode_type to ${fitting} there, or enlarge the image.`;
        this.problems.add(
          'error',
          'image-too-small',
          behavior.closest(path),
          message,
          setTo([...behavior.settings.path, ...path], fitting),
        );
      }
    });
  }
}
