import { realpath, stat } from 'node:fs/promises';
import { explain, RetakeError } from '../demo/errors.ts';
import type { Choices } from '../doctor/codes.ts';
import { editListOf, parseEditList, parseOperation, type EditList } from '../edit/edit-list.ts';
import { previewEdits, type EditBasis, type EditPreview } from '../edit/preview.ts';
import { searchesIn, searchKey } from '../edit/search-steps.ts';
import { valueOf } from '../library/jobs.ts';
import type { ServiceContext } from './context.ts';

/** A demo, and the owner's answers to its findings, which decide what the repair drops. */
export interface EditSubject {
  readonly path: string;
  readonly choices?: Choices;
}

export interface EditState extends EditPreview {
  /** Where the list is saved, for `retake edit --edits`. */
  readonly listPath: string;
  /** Why the saved list cannot be read. The preview is then that of an empty one. */
  readonly unreadable?: string;
}

export interface EditApi {
  openEdits(subject: EditSubject): Promise<EditState>;
  /** Saves the list even if it does not fit, so that any step can be undone or removed. */
  saveEdits(subject: EditSubject, list: EditList): Promise<EditState>;
  /** Saves `list` with one more operation. Throws, and saves nothing, if that does not fit. */
  addEdit(subject: EditSubject, list: EditList, operation: unknown): Promise<EditState>;
}

export function editApi({ access, edits, settings, runner }: ServiceContext): EditApi {
  let latest: { version: string; basis: EditBasis } | undefined;

  /** Reads the file again only if it changed, or an edit searches it for something new. */
  async function basisFor({ path, choices }: EditSubject, list: EditList): Promise<EditBasis> {
    const options = { target: settings.value.target, choices };
    const { size, mtimeMs, ctimeMs } = await stat(path);
    const version = JSON.stringify([path, size, mtimeMs, ctimeMs, options]);
    const searches = searchesIn(list.operations);
    const known = latest?.version === version ? latest.basis : undefined;
    if (known && searches.every((search) => searchKey(search) in known.found)) return known;
    const basis = valueOf(await runner.run('editBasis', { path, options, searches }));
    latest = { version, basis };
    return basis;
  }

  const locate = async ({ path }: EditSubject): Promise<string> =>
    realpath(await access.require(path));

  async function stateOf(subject: EditSubject, real: string, list: EditList): Promise<EditState> {
    return { ...previewEdits(await basisFor(subject, list), list), listPath: edits.pathFor(real) };
  }

  async function save(subject: EditSubject, list: EditList, mustFit: boolean): Promise<EditState> {
    const real = await locate(subject);
    const state = await stateOf(subject, real, list);
    if (mustFit && state.problem) throw new RetakeError('edit-misfit', state.problem);
    await edits.save(real, list);
    return state;
  }

  return {
    async openEdits(subject) {
      const real = await locate(subject);
      let saved: EditList | undefined;
      let unreadable: string | undefined;
      try {
        saved = await edits.read(real);
      } catch (error) {
        unreadable = explain(error).message;
      }
      return { ...(await stateOf(subject, real, saved ?? editListOf([]))), unreadable };
    },

    saveEdits: (subject, list) => save(subject, parseEditList(list), false),

    addEdit: (subject, { operations, source }, operation) =>
      save(
        subject,
        editListOf([...operations, parseOperation(operation, 'This edit')], source),
        true,
      ),
  };
}
