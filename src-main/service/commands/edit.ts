import { readFile, writeFile } from 'node:fs/promises';
import { explainAt, RetakeError, systemCode } from '../../demo/errors.ts';
import { editListOf, editListText, readEditList, type EditList } from '../../edit/edit-list.ts';
import { mergeAll, type MergeReport, type MergeRequest } from '../../edit/merge-all.ts';
import type { Operation } from '../../edit/operations.ts';
import { splitAll, type SplitReport, type SplitRequest } from '../../edit/split-all.ts';
import { findInputs } from '../../library/provenance.ts';
import { withRunner, type Observer } from './with-runner.ts';

export { parseOperation } from '../../edit/edit-list.ts';
export { repair } from './batches.ts';

/** The list saved at `path`, if any, followed by more operations. */
export function editListFrom(path: string | undefined, more: readonly Operation[]): EditList {
  const saved = path === undefined ? undefined : readEditList(path);
  return editListOf([...(saved?.operations ?? []), ...more], saved?.source);
}

/** Never replaces another list. */
export async function saveEditList(path: string, list: EditList): Promise<void> {
  const text = editListText(list);
  try {
    await writeFile(path, text, { flag: 'wx' });
  } catch (error) {
    if (systemCode(error) !== 'EEXIST') throw explainAt(path, error);
    if ((await readFile(path, 'utf8').catch(() => '')) === text) return;
    const cause = `"${path}" is already there, so it was left alone.`;
    throw new RetakeError('output-taken', cause, 'Save the list under another name.');
  }
}

export async function merge(
  paths: readonly string[],
  request: MergeRequest,
  observer: Observer,
): Promise<MergeReport> {
  const sources = await findInputs(paths, request.out);
  return withRunner(sources, observer, (context) => mergeAll(sources, request, context));
}

export async function split(
  paths: readonly string[],
  request: SplitRequest,
  observer: Observer,
): Promise<SplitReport> {
  const sources = await findInputs(paths, request.out);
  return withRunner(sources, observer, (context) => splitAll(sources, request, context));
}
