import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod/mini';
import { sha256OfFile } from '../demo/digest.ts';
import { demoStem } from '../demo/stem.ts';
import { safeName } from '../library/paths.ts';
import { editListText, readEditList, type EditList } from './edit-list.ts';

const KEY_LENGTH = 16;

/** The demos whose edits were saved, newest first. A list's own name does not tell where that was. */
const placesSchema = z.array(z.object({ path: z.string(), size: z.int(), sha256: z.string() }));
type Place = z.infer<typeof placesSchema>[number];

/** The app's edit lists: one file for each demo, in Retake's own folder, by the demo's real path. */
export class SavedEdits {
  readonly #folder: string;
  readonly #placesPath: string;

  constructor(home: string) {
    this.#folder = join(home, 'edits');
    this.#placesPath = join(home, 'edited-demos.json');
  }

  pathFor(realPath: string): string {
    const key = createHash('sha256').update(realPath).digest('hex').slice(0, KEY_LENGTH);
    return join(this.#folder, `${safeName(demoStem(basename(realPath)))}-${key}.json`);
  }

  /** Throws if the list is there but unusable, so that nothing is written without its edits. */
  async read(realPath: string): Promise<EditList | undefined> {
    return this.#listAt(realPath) ?? this.#followMove(realPath);
  }

  async save(realPath: string, list: EditList): Promise<void> {
    await mkdir(this.#folder, { recursive: true });
    if (list.operations.length === 0) await rm(this.pathFor(realPath), { force: true });
    else await writeFileAtomic(this.pathFor(realPath), editListText(list));
    if (!list.source) return;
    const place = { path: realPath, size: (await stat(realPath)).size, sha256: list.source.sha256 };
    const others = (await this.#readPlaces()).filter(({ path }) => path !== realPath);
    await writeFileAtomic(this.#placesPath, JSON.stringify([place, ...others]));
  }

  #listAt(realPath: string): EditList | undefined {
    const path = this.pathFor(realPath);
    return existsSync(path) ? readEditList(path) : undefined;
  }

  /**
   * Takes the list of a demo with the same bytes that is no longer where it was. That keeps its own,
   * since its disk may only be unplugged.
   */
  async #followMove(realPath: string): Promise<EditList | undefined> {
    const { size } = await stat(realPath);
    const alike = (await this.#readPlaces()).filter((place) => place.size === size);
    if (alike.length === 0) return undefined;
    const sha256 = await sha256OfFile(realPath);
    const former = alike.find((place) => place.sha256 === sha256)?.path;
    if (!former || (await sha256OfFile(former).catch(() => undefined)) === sha256) return undefined;
    const list = this.#listAt(former);
    if (list) await this.save(realPath, list);
    return list;
  }

  #readPlaces(): Promise<Place[]> {
    return readFile(this.#placesPath, 'utf8')
      .then((text) => placesSchema.parse(JSON.parse(text)))
      .catch(() => []);
  }
}
