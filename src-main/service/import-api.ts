import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { descriptionBeside } from '../formats/description.ts';
import {
  importDemo,
  type ImportReport,
  type ImportRequest,
} from '../formats/import/import-demo.ts';
import { requireAbsolute, type Access } from './access.ts';
import type { ServiceContext } from './context.ts';
import type { LibraryApi } from './library-api.ts';

export interface ImportApi {
  /** Makes a demo of a table or a Minari dataset, and adds it to the library. */
  importDemo(path: string, request: ImportRequest): Promise<ImportReport>;
}

export function importApi({ access, runner }: ServiceContext, library: LibraryApi): ImportApi {
  return {
    async importDemo(path, request) {
      for (const given of [path, request.out]) await access.require(requireAbsolute(given));
      await access.require(descriptionBeside(path));
      await requireLinks(access, path);
      const report = await importDemo(path, request, { runner });
      await library.addToLibrary([report.out]);
      return report;
    },
  };
}

/** A dataset is a folder, and a link in it could lead anywhere. */
async function requireLinks(access: Access, folder: string): Promise<void> {
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    if (entry.isSymbolicLink()) await access.require(join(folder, entry.name));
    else if (entry.isDirectory()) await requireLinks(access, join(folder, entry.name));
  }
}
