import type { ByteSink } from '../../demo/byte-source.ts';
import type { BehaviorSpec } from '../../demo/model.ts';
import type { Profile } from './profile.ts';
import type { Stretch } from './stretches.ts';

/** Episodes of one behaviour, from any number of demos. */
export interface Dataset {
  /** Safe as part of a path. */
  readonly name: string;
  readonly spec: BehaviorSpec;
  readonly profile: Profile;
  forEachStretch(visit: (stretch: Stretch) => void): void;
}

export interface NewFile extends ByteSink {
  readonly path: string;
  /** Writes after what was appended before. */
  append(bytes: Uint8Array): void;
  close(): void;
}

/** Where a dataset's files go. */
export interface Outputs {
  /** `name` is below the output folder. Without one, the file is only a working copy. */
  create(name?: string): NewFile;
  writeText(name: string, text: string): void;
}

/** One format that Retake exports to. */
export interface DatasetWriter {
  /** What the format leaves out or reshapes. Throws if it cannot hold the dataset at all. */
  limits(dataset: Dataset): string[];
  write(dataset: Dataset, outputs: Outputs): void | Promise<void>;
  /** The file or folder to give the loader, below the output folder. */
  entry(name: string): string;
  /** The file without which the loader opens nothing. */
  keyFile(name: string): string;
  /** The Python that opens it, given its path as a string literal. */
  loader(path: string): string;
}
