import { readFile, stat } from 'node:fs/promises';
import { RetakeError } from '../demo/errors.ts';

/** Real configs are a few kilobytes. */
const MAX_BYTES = 2 ** 18;

export interface ConfigFile {
  readonly path: string;
  /** With `\n` line ends and no byte order mark, which is how Python sees it. */
  readonly text: string;
  /** Gives a changed text the file's own line ends and mark. */
  readonly inOwnStyle: (text: string) => string;
}

export async function readConfigFile(path: string): Promise<ConfigFile> {
  const stats = await stat(path);
  if (!stats.isFile())
    throw new RetakeError('not-a-config', 'This is not a file.', 'Name the YAML file itself.');
  if (stats.size > MAX_BYTES) {
    const cause = 'At over 256 KiB, this is too large for a trainer config.';
    throw new RetakeError('too-large', cause, 'Check the path.');
  }
  const saved = decode(await readFile(path));
  const mark = saved.startsWith('\ufeff') ? '\ufeff' : '';
  const lineEnd = /\r\n?|\n/.exec(saved)?.[0] ?? '\n';
  return {
    path,
    text: saved.slice(mark.length).replace(/\r\n?/g, '\n'),
    inOwnStyle: (text) => mark + text.replaceAll('\n', lineEnd),
  };
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    const cause = 'This is not UTF-8 text, so the trainer cannot be relied on to read it.';
    throw new RetakeError(
      'not-utf8',
      cause,
      'If it is a config, and not a demo or a model, save it again as UTF-8.',
    );
  }
}
