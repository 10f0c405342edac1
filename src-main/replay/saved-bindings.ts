import { createHash } from 'node:crypto';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { explainAt, RetakeError, systemCode } from '../demo/errors.ts';
import type { BehaviorSpec } from '../demo/model.ts';
import { withoutTeam } from '../demo/spec.ts';
import { sceneBindingSchema, type SceneBinding } from './scene-binding.ts';
import { shapesKey } from './shipped-bindings.ts';

const MODEL_NAME = /^[\w-]+\.(glb|gltf)$/i;

/** A name that is safe on every disk, and that no other content gets. */
function fileStem(name: string, content: string | Uint8Array): string {
  const digest = createHash('sha256').update(content).digest('hex').slice(0, 12);
  return `${name.replace(/[^\w-]+/g, '_').slice(0, 40)}-${digest}`;
}

/** The scene bindings that a person adjusted, one file for each behaviour, and their models. */
export class SavedBindings {
  readonly #folder: string;

  constructor(home: string) {
    this.#folder = join(home, 'scene-bindings');
  }

  async load(spec: BehaviorSpec): Promise<SceneBinding | undefined> {
    const path = this.#pathOf(spec);
    try {
      return sceneBindingSchema.parse(JSON.parse(new TextDecoder().decode(await readFile(path))));
    } catch (error) {
      if (systemCode(error) === 'ENOENT') return undefined;
      throw explainAt(
        path,
        systemCode(error)
          ? error
          : new RetakeError(
              'bad-binding',
              'This is not a valid scene binding.',
              'Mend the file, or save another in its place.',
            ),
      );
    }
  }

  async save(spec: BehaviorSpec, binding: SceneBinding): Promise<void> {
    const { data, error } = sceneBindingSchema.safeParse(binding);
    if (error) {
      const field = error.issues[0]?.path.join(' ') ?? '';
      throw new RetakeError(
        'bad-binding',
        `The scene's "${field}" is not valid.`,
        'Correct it and save again.',
      );
    }
    await write(this.#pathOf(spec), `${JSON.stringify(data, undefined, 2)}\n`);
  }

  forget(spec: BehaviorSpec): Promise<void> {
    return rm(this.#pathOf(spec), { force: true });
  }

  /** Keeps a copy, and returns the name for a body's `model`. */
  async addModel(fileName: string, bytes: Uint8Array): Promise<string> {
    const [, stem = '', ending = ''] = /^(.*)(\.\w+)$/.exec(fileName) ?? [];
    const name = fileStem(stem, bytes) + ending;
    await write(this.#modelPath(name), Buffer.from(bytes));
    return name;
  }

  async readModel(name: string): Promise<Uint8Array> {
    return new Uint8Array(await readFile(this.#modelPath(name)));
  }

  #pathOf(spec: BehaviorSpec): string {
    const name = withoutTeam(spec.name);
    return join(this.#folder, `${fileStem(name, `${name}\n${shapesKey(spec)}`)}.json`);
  }

  #modelPath(name: string): string {
    if (MODEL_NAME.test(name)) return join(this.#folder, 'models', name);
    throw new RetakeError(
      'bad-model',
      `"${name}" is not a glTF model.`,
      'Choose a .glb or .gltf file.',
    );
  }
}

async function write(path: string, content: string | Buffer): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, content);
}
