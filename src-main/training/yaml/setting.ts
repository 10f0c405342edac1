import type { ParsedNode, YAMLMap } from 'yaml';
import type { Scalar } from './scalars.ts';

export type Path = readonly string[];

/** Where a setting stands in its file. Through an alias or a merge, that is the anchored place. */
export interface Place {
  readonly file: string;
  readonly line: number;
  /** What the file has for the value: an alias, if that is how it is given. */
  readonly node: ParsedNode | null;
  /** Absent for the root and for the items of a list. */
  readonly entry?: { readonly key: ParsedNode; readonly map: YAMLMap.Parsed };
}

export type Content =
  | (Scalar & { readonly text: string })
  | { readonly type: 'list'; readonly value: readonly Setting[] }
  | { readonly type: 'map'; readonly value: ReadonlyMap<string, Setting> };

/** A value of a config as Python has it after loading, with the place that it came from. */
export type Setting = Content & {
  readonly path: Path;
  readonly place: Place;
  /** Given on the command line, in place of what the file has there. */
  readonly isOverride?: boolean;
  /** The setting that a reference took this value from. */
  readonly origin?: Setting;
};

export function at(setting: Setting | undefined, ...path: Path): Setting | undefined {
  return path.reduce((parent, key) => {
    if (parent?.type === 'list') return parent.value[Number(key)];
    return parent?.type === 'map' ? parent.value.get(key) : undefined;
  }, setting);
}

export function childrenOf(setting: Setting | undefined): readonly Setting[] {
  if (setting?.type === 'map') return [...setting.value.values()];
  return setting?.type === 'list' ? setting.value : [];
}

export function nameOf({ path }: Setting): string {
  return path.at(-1) ?? 'the file';
}

export function textOf(setting: Setting | undefined): string | undefined {
  return setting?.type === 'str' ? setting.value : undefined;
}

/** `over` laid on `under`, section by section, as both ML-Agents and Hydra merge. */
export function merged(under: Setting | undefined, over: Setting): Setting {
  if (under?.type !== 'map' || over.type !== 'map') return over;
  const value = new Map(under.value);
  for (const [key, setting] of over.value) value.set(key, merged(value.get(key), setting));
  return { ...over, value };
}
