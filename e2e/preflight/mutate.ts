import { parseDocument, Scalar, type Document } from 'yaml';

/** Dotted keys, each with YAML exactly as it is to be written, or `undefined` to remove the key. */
export type Changes = Record<string, string | number | undefined>;

export function mutated(config: string, changes: Changes) {
  const document: Document = parseDocument(config);
  const texts = Object.entries(changes).map(([key, value], index) => {
    if (value === undefined) document.deleteIn(key.split('.'));
    else document.setIn(key.split('.'), new Scalar(`VALUE_${index}_`));
    return String(value);
  });
  return document
    .toString({ lineWidth: 0 })
    .replace(/VALUE_(\d+)_/g, (_, index: string) => texts[Number(index)]!);
}

export function describeChanges(changes: Changes) {
  return Object.entries(changes)
    .map(([key, value]) => (value === undefined ? `no ${key}` : `${key}: ${value}`))
    .join(', ');
}

/** Each of `keys` with each of `values`, one change at a time. */
export function grid(keys: string[], values: Changes[string][]): Changes[] {
  return keys.flatMap((key) => values.map((value) => ({ [key]: value })));
}

export function under(prefix: string, keys: string) {
  return keys.split(' ').map((key) => `${prefix}.${key}`);
}
