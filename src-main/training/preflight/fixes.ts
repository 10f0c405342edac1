import { remove, rename, setValue } from '../yaml/edit.ts';
import { literal, type Scalar } from '../yaml/scalars.ts';
import { nameOf, type Path, type Setting } from '../yaml/setting.ts';
import type { Fix } from './findings.ts';

export function setTo(path: Path, value: Scalar['value']): Fix {
  const label = `Set ${path.at(-1)!} to ${String(value)}`;
  return { label, edit: setValue(path, literal(value)) };
}

export function renameTo(setting: Setting, name: string): Fix {
  return { label: `Rename ${nameOf(setting)} to ${name}`, edit: rename(setting.path, name) };
}

export function removal(setting: Setting): Fix {
  return { label: `Remove ${nameOf(setting)}`, edit: remove(setting.path) };
}
