// Changes to YAML as splices of its text, so that every other byte stays as its owner wrote it.
import { isAlias, isMap, isScalar, isSeq, type ParsedNode, type YAMLMap } from 'yaml';
import { loadYaml, type LoadedYaml } from './load.ts';
import { literal } from './scalars.ts';
import { at, childrenOf, nameOf, type Path, type Setting } from './setting.ts';

/** An edit whose subject is no longer there changes nothing. */
export type Edit = (text: string) => string;

export function inTurn(...edits: readonly Edit[]): Edit {
  return (text) => edits.reduce((edited, edit) => edit(edited), text);
}

export function rename(path: Path, name: string): Edit {
  return editing(path, (text, { place: { entry } }) =>
    entry ? splice(text, entry.key.range[0], entry.key.range[1], literal(name)) : text,
  );
}

/** Gives the key at `path` a one-line value, and adds it and its sections if need be. */
export function setValue(path: Path, yaml: string): Edit {
  return (text) => {
    const node = at(loadYaml(text).root, ...path)?.place.node;
    if (!isScalar(node) || node.range[0] === node.range[1])
      return put(path.slice(0, -1), `${literal(path.at(-1)!)}: ${yaml}\n`)(text);
    return splice(text, node.range[0], endOf(text, node), yaml);
  };
}

export function remove(path: Path): Edit {
  const cut = editing(path, (text, setting) => {
    const { entry, node } = setting.place;
    if (!entry) return text;
    const [start, end] = [entry.key.range[0], endOf(text, node ?? entry.key)];
    if (entry.map.flow) return text.slice(0, start) + text.slice(end).replace(/^\s*,? */, '');
    // Left with nothing, a section would read as null.
    const isAlone = entry.map.items.length === 1;
    if (isAlone || text.slice(lineStart(text, start), start).trim())
      return splice(text, start, end, isAlone ? '{}' : '');
    return splice(text, lineStart(text, start), lineEnd(text, end), '');
  });
  return inTurn(expandAliases(path, 'inside'), cut);
}

/** Moves a key, with its value and the comments in it, to the end of another section. */
export function move(path: Path, section: Path): Edit {
  return inTurn(
    expandAliases(path, 'inside'),
    editing(path, (text, setting) =>
      inTurn(put(section, excerpt(text, setting)), remove(path))(text),
    ),
  );
}

/** Adds `entry`, one unindented key with its value, in place of any key of that name. */
export function put(section: Path, entry: string): Edit {
  return (text) => {
    const { root, aliasTargets } = loadYaml(text);
    const [added] = childrenOf(loadYaml(entry).root) as [Setting];
    const parent = at(root, ...section);
    const { node } = parent?.place ?? {};
    const map = isAlias(node) ? aliasTargets.get(node) : node;
    if (!isMap(map) || (map.items.length === 0 && section.length > 0)) {
      if (section.length === 0) return text;
      const step = ' '.repeat(indentStep(text));
      return put(
        section.slice(0, -1),
        `${literal(section.at(-1)!)}:\n${indented(entry, step)}`,
      )(text);
    }
    const old = at(parent, nameOf(added))?.place;
    if (old?.entry?.map !== map) return append(text, map, entry, added);
    const { key } = old.entry;
    const written = map.flow ? flowEntry(added) : indented(entry, marginOf(text, key)).trim();
    return splice(text, key.range[0], endOf(text, old.node ?? key), written);
  };
}

/** Writes out aliases until nothing on the way to `path`, or in it, is shared with another place. */
export function unshare(path: Path): Edit {
  return expandAliases(path, 'around');
}

/** A key with its value and comments, unindented, as {@link put} takes it. */
export function excerpt(text: string, setting: Setting): string {
  const { entry, node } = setting.place;
  if (!entry || entry.map.flow) return `${flowEntry(setting)}\n`;
  const margin = new RegExp(`^ {0,${marginOf(text, entry.key).length}}`, 'gm');
  const lines = text.slice(entry.key.range[0], lineEnd(text, endOf(text, node ?? entry.key)));
  return `${lines.replace(margin, '').trimEnd()}\n`;
}

function editing(path: Path, change: (text: string, setting: Setting) => string): Edit {
  return (text) => {
    const setting = at(loadYaml(text).root, ...path);
    return setting ? change(text, setting) : text;
  };
}

function expandAliases(path: Path, reach: 'inside' | 'around'): Edit {
  return (text) => {
    const loaded = loadYaml(text);
    const isShared = sharing(loaded, path, reach);
    const [alias, target] =
      [...loaded.aliasTargets].find((ends) => ends.some((end) => isShared(end as ParsedNode))) ??
      [];
    if (!alias?.range || !target) return text;
    const copy = flowValue(loaded.settingOf(target));
    return expandAliases(path, reach)(splice(text, alias.range[0], alias.range[1], copy));
  };
}

function sharing(
  { root, aliasTargets }: LoadedYaml,
  path: Path,
  reach: 'inside' | 'around',
): (aliasOrAnchored: ParsedNode) => boolean {
  const subject = at(root, ...path)?.place.node;
  const way = path.flatMap((_, depth) => {
    const { node, entry } = at(root, ...path.slice(0, depth + 1))?.place ?? {};
    return [entry?.map, isAlias(node) ? aliasTargets.get(node) : node];
  });
  return (node) =>
    (reach === 'around' && way.includes(node)) ||
    (!!subject && node.range[0] >= subject.range[0] && node.range[1] <= subject.range[1]);
}

function append(text: string, map: YAMLMap.Parsed, entry: string, added: Setting): string {
  const last = map.items.at(-1);
  if (!last) return splice(text, map.range[0], map.range[1], `{${flowEntry(added)}}`);
  const end = endOf(text, last.value ?? last.key);
  if (map.flow) return splice(text, end, end, `, ${flowEntry(added)}`);
  const next = lineEnd(text, end);
  const lines = (text[next - 1] === '\n' ? '' : '\n') + indented(entry, marginOf(text, last.key));
  return splice(text, next, next, lines);
}

export function flowEntry(setting: Setting): string {
  return `${literal(nameOf(setting))}: ${flowValue(setting)}`;
}

function flowValue(setting: Setting): string {
  if (setting.type === 'map') return `{${childrenOf(setting).map(flowEntry).join(', ')}}`;
  if (setting.type === 'list') return `[${setting.value.map(flowValue).join(', ')}]`;
  return setting.type === 'str' ? literal(setting.value) : setting.text || 'null';
}

/** Where the last word of a value ends. A node's own range takes in the comments after it. */
function endOf(text: string, node: ParsedNode): number {
  if (isMap(node) && !node.flow) {
    const { key, value } = node.items.at(-1)!;
    return endOf(text, value ?? key);
  }
  if (isSeq(node) && !node.flow) return endOf(text, node.items.at(-1)!);
  return text.slice(0, node.range[1]).trimEnd().length;
}

function indentStep(text: string): number {
  return /^ +(?=[^\s#])/m.exec(text)?.[0].length ?? 2;
}

function indented(lines: string, margin: string): string {
  return lines.replace(/^(?=.)/gm, margin);
}

function marginOf(text: string, { range: [start] }: ParsedNode): string {
  return ' '.repeat(start - lineStart(text, start));
}

function lineStart(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf('\n') + 1;
}

function lineEnd(text: string, offset: number): number {
  return text.indexOf('\n', offset) + 1 || text.length;
}

function splice(text: string, start: number, end: number, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}
