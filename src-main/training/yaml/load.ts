import { isAlias, isMap, isScalar, isSeq, visit } from 'yaml';
import type { Alias, Document, ParsedNode, Scalar, YAMLMap } from 'yaml';
import { counted } from '../../demo/words.ts';
import { resolveScalar, type YamlDialect } from './scalars.ts';
import type { Content, Path, Place, Setting } from './setting.ts';
import { MAX_DEPTH, parseSyntax, tooDeep, YamlError, type Syntax } from './syntax.ts';

/** With every alias written out. A large real config has 500. */
const MAX_VALUES = 100_000;
const CORE_TAG = /^tag:yaml\.org,2002:(str|int|float|bool|null|map|seq)$/;

export interface LoadedYaml {
  readonly root: Setting;
  /** Keys that one section gives twice. PyYAML keeps the later, and OmegaConf refuses the file. */
  readonly repeats: readonly { readonly lost: Setting; readonly kept: Setting }[];
  readonly aliasTargets: ReadonlyMap<Alias, ParsedNode>;
  /** Any node of the file, read as if it were the root. */
  settingOf(node: ParsedNode): Setting;
}

/** Reads text with `\n` line ends as Python would. Throws a {@link YamlError} where Python does. */
export function loadYaml(text: string, file = '', dialect: YamlDialect = 'pyyaml'): LoadedYaml {
  return new Loader(parseSyntax(text), file, dialect);
}

class Loader implements LoadedYaml {
  readonly root: Setting;
  readonly repeats: LoadedYaml['repeats'][number][] = [];
  readonly aliasTargets = new Map<Alias, ParsedNode>();
  #values = 0;

  constructor(
    private readonly syntax: Syntax,
    private readonly file: string,
    private readonly dialect: YamlDialect,
  ) {
    this.#linkAliases(syntax.document);
    this.root = this.#setting([], { file, line: 1, node: syntax.document.contents }, 0);
  }

  settingOf(node: ParsedNode): Setting {
    return this.#setting([], this.#place(node, node), 0);
  }

  #linkAliases(document: Document.Parsed): void {
    const anchors = new Map<string, ParsedNode>();
    visit(document, {
      Alias: (_, alias) => {
        const target = anchors.get(alias.source);
        if (!target)
          this.#refuse(
            alias as ParsedNode,
            `No anchor "&${alias.source}" comes before this alias.`,
            'Add it, or put the value in quotes.',
          );
        this.aliasTargets.set(alias, target);
      },
      Value: (_, value) => {
        const node = value as ParsedNode;
        if (node.tag && !CORE_TAG.test(node.tag))
          this.#refuse(
            node,
            `The trainer's parser does not know the tag "${node.tag}".`,
            'Remove it.',
          );
        if (!node.anchor) return;
        if (anchors.has(node.anchor))
          this.#refuse(node, `The anchor "&${node.anchor}" is defined twice.`, 'Rename one.');
        anchors.set(node.anchor, node);
      },
    });
  }

  #setting(path: Path, place: Place, depth: number): Setting {
    if (depth > MAX_DEPTH) throw tooDeep(place.line);
    if (++this.#values > MAX_VALUES) {
      const cause = `With its aliases written out, the file has over ${counted(MAX_VALUES, 'value')}.`;
      throw new YamlError('too-large', place.line, cause, 'Check that this is a trainer config.');
    }
    return { ...this.#content(this.#followed(place.node), path, depth + 1), path, place };
  }

  #content(node: ParsedNode | null, path: Path, depth: number): Content {
    if (isMap(node)) return { type: 'map', value: this.#entries(node, path, depth) };
    if (!isSeq(node)) return this.#scalar(isScalar(node) ? node : undefined);
    const value = node.items.map((item, index) =>
      this.#setting([...path, String(index)], this.#place(item, item), depth),
    );
    return { type: 'list', value };
  }

  #scalar(node: Scalar.Parsed | undefined): Content {
    const text = node?.source ?? '';
    const isText = node?.tag ? node.tag.endsWith(':str') : node && node.type !== 'PLAIN';
    if (isText) return { type: 'str', value: text, text };
    const dialect = node?.tag ? 'omegaconf' : this.dialect;
    return { ...resolveScalar(text, dialect), text };
  }

  #entries(map: YAMLMap.Parsed, path: Path, depth: number): Map<string, Setting> {
    const inherited: [string, Setting][] = [];
    const own = new Map<string, Setting>();
    for (const { key, value } of map.items) {
      const place = { ...this.#place(key, value), entry: { key, map } };
      const name = this.#keyName(key);
      if (name === '<<') {
        inherited.push(...this.#mergedEntries(key, path, place, depth));
        continue;
      }
      const kept = this.#setting([...path, name], place, depth);
      const lost = own.get(name);
      if (lost) this.repeats.push({ lost, kept });
      own.set(name, kept);
    }
    return new Map([...inherited, ...own]);
  }

  /** Of several sections, the first to give a key wins. */
  #mergedEntries(key: ParsedNode, path: Path, place: Place, depth: number): [string, Setting][] {
    const source = this.#followed(place.node);
    return (isSeq(source) ? [...source.items].reverse() : [source]).flatMap((node) => {
      const section = this.#setting(path, { ...place, node }, depth);
      if (section.type === 'map') return [...section.value];
      return this.#refuse(
        key,
        'Only sections can be merged with "<<".',
        'Give it an alias of one.',
      );
    });
  }

  /** As Python prints it, so a behaviour named `On` is called `True`. */
  #keyName(key: ParsedNode): string {
    const node = this.#followed(key);
    if (!isScalar(node))
      this.#refuse(key, 'A list or a section cannot be a key.', 'Put it in quotes.');
    const [start, end] = key.range;
    if (start === end) this.#refuse(key, 'This colon follows no key.', 'Add one, or remove it.');
    if (this.syntax.lineAt(start) !== this.syntax.lineAt(end))
      this.#refuse(key, 'This key runs over two lines.', 'Check for a missing colon or comma.');
    const content = this.#scalar(node);
    if (content.type === 'bool') return content.value ? 'True' : 'False';
    return content.type === 'int' ? String(content.value) : node.source;
  }

  #followed(node: ParsedNode | null): ParsedNode | null {
    return isAlias(node) ? this.aliasTargets.get(node)! : node;
  }

  #place(start: ParsedNode, node: ParsedNode | null): Place {
    return { file: this.file, line: this.syntax.lineAt(start.range[0]), node };
  }

  #refuse(node: ParsedNode, cause: string, nextStep: string): never {
    throw new YamlError('yaml-syntax', this.syntax.lineAt(node.range[0]), cause, nextStep);
  }
}
