import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { fileSink } from '../../demo/file.ts';
import type { NewFile, Outputs } from './dataset.ts';

/** A finished file that is yet to be moved to its name. */
export interface ScratchFile {
  readonly name: string;
  readonly path: string;
}

/** Makes a dataset's files in a new folder, under numbers. */
export class ScratchOutputs implements Outputs {
  readonly files: ScratchFile[] = [];
  readonly #folder: string;
  readonly #descriptors = new Set<number>();
  #count = 0;

  constructor(folder: string) {
    this.#folder = folder;
    mkdirSync(folder);
  }

  create(name?: string): NewFile {
    const path = join(this.#folder, String(this.#count++));
    const descriptor = openSync(path, 'wx');
    this.#descriptors.add(descriptor);
    if (name !== undefined) this.files.push({ name, path });
    const sink = fileSink(descriptor);
    let length = 0;
    return {
      ...sink,
      path,
      append(bytes) {
        sink.write(bytes, length);
        length += bytes.length;
      },
      close: () => {
        this.#close(descriptor);
      },
    };
  }

  writeText(name: string, text: string): void {
    const file = this.create(name);
    file.append(Buffer.from(text));
    file.close();
  }

  /** Closes whatever a failure left open. */
  release(): void {
    for (const descriptor of this.#descriptors) this.#close(descriptor);
  }

  #close(descriptor: number): void {
    this.#descriptors.delete(descriptor);
    closeSync(descriptor);
  }
}
