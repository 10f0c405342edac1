import { mkdir, readFile, rename } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, sep } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod/mini';
import { systemCode } from '../demo/errors.ts';
import { TARGETS } from '../doctor/target.ts';
import { controlSchemeSchema } from '../record/bindings.ts';
import { TRAINERS } from '../training/trainers.ts';
import type { ServiceContext } from './context.ts';
import { INSTALLATION } from './installation.ts';

/** Loose, so that what a later release added survives a save by this one. */
const settingsSchema = z.looseObject({
  version: z._default(z.int(), 1),
  theme: z._default(z.enum(['system', 'light', 'dark']), 'system'),
  /** The ML-Agents release that the person trains with; absent until they were asked. */
  target: z.optional(z.enum(TARGETS)),
  trainer: z._default(z.enum(TRAINERS), 'ppo'),
  /** Files and folders that were opened. */
  libraryPaths: z._default(z.array(z.string()), []),
  /** Files that were taken off the list. They stay on the disk. */
  hiddenPaths: z._default(z.array(z.string()), []),
  /** By behaviour name and actions. */
  controls: z._default(z.record(z.string(), controlSchemeSchema), {}),
});

export type Settings = z.infer<typeof settingsSchema>;

export class SettingsStore {
  value: Settings = settingsSchema.parse({});
  /** What went wrong on loading, for the person to read. */
  notice: string | undefined;
  readonly #home: string;
  readonly #path: string;

  private constructor(home: string) {
    this.#home = home;
    this.#path = join(home, 'settings.json');
  }

  static async load(home: string): Promise<SettingsStore> {
    const store = new SettingsStore(home);
    try {
      const text = new TextDecoder().decode(await readFile(store.#path));
      store.value = settingsSchema.parse(JSON.parse(text));
    } catch (error) {
      if (systemCode(error) === 'ENOENT') return store;
      const aside = join(home, `settings-unreadable-${Date.now()}.json`);
      await rename(store.#path, aside);
      store.notice = `Your settings could not be read, so Retake started with defaults. The old file is "${aside}".`;
    }
    return store;
  }

  async update(change: Partial<Settings>): Promise<Settings> {
    this.value = settingsSchema.parse({ ...this.value, ...change });
    await mkdir(this.#home, { recursive: true });
    await writeFileAtomic(this.#path, `${JSON.stringify(this.value, undefined, 2)}\n`);
    return this.value;
  }
}

export interface Startup {
  readonly settings: Settings;
  readonly home: string;
  /** What `~` stands for. */
  readonly userFolder: string;
  /** A trained model of the sandbox's ball game, to try taking over with. */
  readonly sampleModel: string;
  readonly pathSeparator: string;
  /** What the host was started with. */
  readonly paths: readonly string[];
  readonly notice?: string;
}

export interface SettingsApi {
  start(): Startup;
  updateSettings(
    change: Partial<Pick<Settings, 'theme' | 'target' | 'trainer'>>,
  ): Promise<Settings>;
}

export function settingsApi({ host, settings }: ServiceContext): SettingsApi {
  return {
    start: () => ({
      settings: settings.value,
      home: host.home,
      userFolder: homedir(),
      sampleModel: join(INSTALLATION.samples, 'Ball.onnx'),
      pathSeparator: sep,
      paths: host.paths,
      notice: settings.notice,
    }),
    updateSettings: (change) => settings.update(change),
  };
}
