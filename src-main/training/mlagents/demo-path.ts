import { readdir } from 'node:fs/promises';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import type { Problems, Subject } from '../preflight/findings.ts';
import { setTo } from '../preflight/fixes.ts';
import { kindOf, type Surroundings } from '../preflight/surroundings.ts';
import { shown } from '../preflight/values.ts';
import type { Setting } from '../yaml/setting.ts';

const MISTAKES: readonly (readonly [RegExp, string])[] = [
  [
    /\p{Cc}/u,
    'Between double quotes, a backslash and the letter after it became a control character: use single quotes.',
  ],
  [
    /^~|[$%*?]/,
    'The trainer expands no "~", variable or wildcard: write the path out, or name the folder.',
  ],
];

/** The files that the trainer would read for a `demo_path`, or would once that is mended. */
export async function findDemos(
  setting: Setting,
  surroundings: Surroundings,
  problems: Problems,
): Promise<string[]> {
  if (setting.type !== 'str' || setting.value === '') {
    const message = `demo_path is ${shown(setting)}, but the trainer needs the path of one .demo file or one folder.`;
    problems.add('error', 'demo-missing', setting, message);
    return [];
  }
  const { workingFolder, demo } = surroundings;
  const written = setting.value;
  const expected = resolve(workingFolder ?? dirname(setting.place.file), written);
  const kind = await kindOf(expected, surroundings);
  if (kind === 'off-limits') {
    const message = `"${expected}" was not checked, being outside the folders that this server was given.`;
    problems.add('warning', 'file-access', setting, message);
    return [];
  }
  const isCertain = workingFolder !== undefined || isAbsolute(written);
  if (kind !== 'missing' && isCertain) return demosAt(expected, setting, surroundings, problems);

  const base = isAbsolute(written)
    ? undefined
    : await folderHolding(written, dirname(resolve(setting.place.file)), surroundings);
  if (base !== undefined) {
    const found = resolve(base, written);
    const message = `The trainer looks for "${written}" from the folder that it is started in, so it finds it only if that is "${base}". A whole path works from anywhere.`;
    problems.add(
      workingFolder === undefined ? 'warning' : 'error',
      'demo-missing',
      setting,
      message,
      setTo(setting.path, found),
    );
    return demosAt(found, setting, surroundings, problems);
  }
  const advice = MISTAKES.find(([pattern]) => pattern.test(written))?.[1] ?? 'Correct the path.';
  const message = `There is nothing at ${JSON.stringify(expected).replaceAll('\\\\', '\\')}, and the trainer finds that out only once the game has connected. ${advice}`;
  problems.add(
    'error',
    'demo-missing',
    setting,
    message,
    demo === undefined ? undefined : setTo(setting.path, resolve(demo)),
  );
  return [];
}

/** The trainer takes only names that end in a lower-case `.demo`, and looks in no subfolder. */
async function demosAt(
  path: string,
  subject: Subject,
  surroundings: Surroundings,
  problems: Problems,
): Promise<string[]> {
  const isFolder = (await kindOf(path, surroundings)) === 'folder';
  const files = isFolder ? (await readdir(path)).sort().map((name) => join(path, name)) : [path];
  const demos = files.filter((file) => file.endsWith('.demo'));
  if (demos.length === 0) {
    const message = isFolder
      ? `"${path}" has no .demo file directly in it, and the trainer looks in no subfolder. Name the folder that holds them.`
      : `The trainer refuses "${path}", because its name does not end in a lower-case ".demo". Rename it.`;
    problems.add('error', 'demo-missing', subject, message);
  }
  return demos;
}

/** Configs often sit in a subfolder of the project that their paths start from. */
async function folderHolding(
  path: string,
  folder: string,
  surroundings: Surroundings,
): Promise<string | undefined> {
  const kind = await kindOf(resolve(folder, path), surroundings);
  if (kind === 'file' || kind === 'folder') return folder;
  return dirname(folder) === folder
    ? undefined
    : folderHolding(path, dirname(folder), surroundings);
}
