import { loadYaml } from '../yaml/load.ts';
import type { YamlDialect } from '../yaml/scalars.ts';
import { at, childrenOf, type Content, type Path, type Setting } from '../yaml/setting.ts';
import { YamlError } from '../yaml/syntax.ts';
import type { Problems } from './findings.ts';
import { nearest } from './nearest.ts';

/** A value to check with in place of the file's. `key` is dotted; a leading `+` adds a new one. */
export interface Override {
  readonly key: string;
  readonly value: string;
}

/** A key may be any ending of a path, such as `numEnvs`, as long as only one path ends so. */
export function withOverrides(
  root: Setting,
  overrides: readonly Override[],
  dialect: YamlDialect,
  problems: Problems,
): Setting {
  return overrides.reduce((tree, { key, value }) => {
    const given = key.replace(/^\++/, '').split('.');
    const paths = pathsIn(tree, []);
    const isExact = key.startsWith('+') || at(tree, ...given);
    const matches = isExact
      ? [given]
      : paths.filter((path) =>
          given.every((part, index) => path.at(index - given.length) === part),
        );
    if (matches.length === 1) return replaced(tree, matches[0]!, contentOf(value, dialect));

    const meant = nearest(
      key,
      paths.flatMap((path) => [path.join('.'), path.at(-1)!]),
    );
    const message =
      matches.length > 1
        ? `"${key}" could be ${matches
            .slice(0, 3)
            .map((path) => path.join('.'))
            .join(' or ')}. Give the whole path.`
        : `The config has no "${key}" to override. ${meant ? `Did you mean "${meant}"?` : 'To add a key, give its whole path after a "+".'}`;
    problems.add('error', 'bad-override', root, message);
    return tree;
  }, root);
}

function pathsIn(setting: Setting, path: Path): Path[] {
  if (setting.type !== 'map') return [];
  return [...setting.value].flatMap(([key, child]) => [
    [...path, key],
    ...pathsIn(child, [...path, key]),
  ]);
}

function contentOf(text: string, dialect: YamlDialect): Content {
  try {
    return loadYaml(text, '', dialect).root;
  } catch (error) {
    if (error instanceof YamlError) return { type: 'str', value: text, text };
    throw error;
  }
}

/** The new value answers for the line of the one that it replaces. */
function replaced(setting: Setting, [key, ...rest]: Path, content: Content): Setting {
  const { path, place } = setting;
  if (key === undefined) return placed(content, setting);
  const entries = setting.type === 'map' ? setting.value : new Map<string, Setting>();
  const child = entries.get(key) ?? {
    type: 'null',
    value: null,
    text: '',
    path: [...path, key],
    place,
  };
  return {
    type: 'map',
    value: new Map(entries).set(key, replaced(child, rest, content)),
    path,
    place,
  };
}

function placed(content: Content, { path, place }: Pick<Setting, 'path' | 'place'>): Setting {
  const whole = { ...content, path, place, isOverride: true };
  const children = childrenOf(whole).map((child) =>
    placed(child, { path: [...path, child.path.at(-1)!], place }),
  );
  if (whole.type === 'list') return { ...whole, value: children };
  if (whole.type !== 'map') return whole;
  return { ...whole, value: new Map(children.map((child) => [child.path.at(-1)!, child])) };
}
