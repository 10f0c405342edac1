import { basename, dirname, join, relative } from 'node:path';
import { RetakeError } from '../../demo/errors.ts';
import type { BatchContext } from '../../library/batch.ts';
import { valueOf } from '../../library/jobs.ts';
import { OutputFolder } from '../../library/output-folder.ts';
import { realLocation } from '../../library/paths.ts';
import type { Conversion } from './convert.ts';
import type { ImportOptions } from './plan.ts';

export interface ImportRequest extends ImportOptions {
  readonly out: string;
}

export interface ImportReport extends Conversion {
  readonly out: string;
  readonly status: 'written' | 'up-to-date';
}

/** Makes a `.demo` of a table or a Minari dataset. It replaces only an earlier import of that one. */
export async function importDemo(
  path: string,
  { out, ...options }: ImportRequest,
  { runner, signal }: BatchContext,
): Promise<ImportReport> {
  if (!out.endsWith('.demo')) {
    const cause = `"${out}" does not end in .demo, so no trainer would read it.`;
    throw new RetakeError('bad-output', cause, 'Give the new file that ending.');
  }
  const name = basename(out);
  const realPath = await realLocation(path);
  const folder = await OutputFolder.open(dirname(out), [realPath]);
  const entry = { name, writer: 'import', source: relative(folder.path, realPath) };
  try {
    const earlier = await folder.intact(name);
    if (earlier && (earlier.writer !== entry.writer || earlier.source !== entry.source)) {
      const cause = `"${out}" was made from other data, so it was left alone.`;
      throw new RetakeError('output-taken', cause, 'Choose another name, or move that file.');
    }
    const outputPath = folder.scratchPath();
    const conversion = valueOf(await runner.run('convert', { path, outputPath, options }, signal));
    signal?.throwIfAborted();
    const isNew = await folder.commit(outputPath, entry);
    return {
      ...conversion,
      out: join(folder.path, name),
      status: isNew ? 'written' : 'up-to-date',
    };
  } finally {
    await folder.close();
  }
}
