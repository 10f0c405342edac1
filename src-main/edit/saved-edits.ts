import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { mkdir, readFile, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod/mini';
import { sha256OfFile } from '../demo/digest.ts';
import { demoStem } from '../demo/stem.ts';
import { safeName } from '../library/paths.ts';
import { editListText, readEditList, type EditList } from './edit-list.ts';

const KEY_LENGTH = 16;

/** The size of each demo that has been edited, by the path at which it was. */
const placesSchema = z.record(z.string(), z.int());
type Places = z.infer<typeof placesSchema>;

/** The app's edit lists: one file for each demo, in Retake's own folder, by the demo's real path. */
export class SavedEdits {
  readonly #folder: string;
  readonly #placesPath: string;
  #places: Promise<Places> | undefined;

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
    if (list.operations.length === 0) return this.#forget(realPath);
    await mkdir(this.#folder, { recursive: true });
    await writeFileAtomic(this.pathFor(realPath), editListText(list));
    const places = await this.#readPlaces();
    places[realPath] = (await stat(realPath)).size;
    await writeFileAtomic(this.#placesPath, JSON.stringify(places));
  }

  #listAt(realPath: string): EditList | undefined {
    const path = this.pathFor(realPath);
    return existsSync(path) ? readEditList(path) : undefined;
  }

  /** Takes over the list of a demo with the same bytes that is no longer where it was. */
  async #followMove(realPath: string): Promise<EditList | undefined> {
    const places = Object.entries(await this.#readPlaces());
    if (places.length === 0) return undefined;
    const { size } = await stat(realPath);
    for (const [formerPath, formerSize] of places) {
      const hasLeft =
        formerSize === size && statSync(formerPath, { throwIfNoEntry: false })?.size !== size;
      const list = hasLeft && this.#listAt(formerPath);
      if (!list || list.source?.sha256 !== (await sha256OfFile(realPath))) continue;
      await this.save(realPath, list);
      await this.#forget(formerPath);
      return list;
    }
    return undefined;
  }

  #forget(realPath: string): Promise<void> {
    return rm(this.pathFor(realPath), { force: true });
  }

  #readPlaces(): Promise<Places> {
    return (this.#places ??= readFile(this.#placesPath, 'utf8')
      .then((text) => placesSchema.parse(JSON.parse(text)))
      .catch(() => ({})));
  }
}
