import { fromEvent, type FileWithPath } from 'file-selector';
import { app } from './app.svelte.ts';
import { desktop, service } from './connection.ts';

const UPLOAD_PIECE_BYTES = 4 * 2 ** 20;

/** Adds files and folders to the library. A single demo opens on its replay. */
export async function openPaths(paths: readonly string[]): Promise<void> {
  if (paths.length === 0) return;
  const from = app.route;
  const [only, ...others] = await service.addToLibrary(paths);
  desktop?.addRecent(paths);
  // A large folder takes a while, and the person may have gone elsewhere.
  if (app.route !== from) return;
  app.route =
    only && others.length === 0 ? { screen: 'replay', path: only } : { screen: 'library' };
}

export async function openDropped(event: DragEvent): Promise<void> {
  const bridge = desktop;
  if (bridge)
    await openPaths([...(event.dataTransfer?.files ?? [])].map((file) => bridge.pathOf(file)));
  else await upload(event);
}

export async function chooseAndOpen(what: 'demos' | 'folder'): Promise<void> {
  if (desktop) return openPaths(await desktop.choose(what));
  await upload(
    await chooseFiles({ accept: '.demo', multiple: true, webkitdirectory: what === 'folder' }),
  );
}

/** In a browser: the path of the service's copy of a file or folder that the person chooses. */
export async function chooseCopies(what: 'file' | 'folder'): Promise<string> {
  const event = await chooseFiles({ webkitdirectory: what === 'folder' });
  const files = (await fromEvent(event)) as FileWithPath[];
  const path = await sendCopies(files);
  if (what === 'file') return path;
  return [path, files[0]?.webkitRelativePath.split('/')[0]].join(app.startup?.pathSeparator);
}

type PickerSettings = Partial<Pick<HTMLInputElement, 'accept' | 'multiple' | 'webkitdirectory'>>;

function chooseFiles(settings: PickerSettings): Promise<Event> {
  const input = document.createElement('input');
  Object.assign(input, { type: 'file' }, settings);
  return new Promise((resolve) => {
    input.addEventListener('change', resolve);
    input.click();
  });
}

/** A browser gives no paths, so the service gets copies. */
async function upload(event: Event): Promise<void> {
  const files = (await fromEvent(event)) as FileWithPath[];
  // A single file is sent whatever its name, so that the doctor can say what it is.
  const wanted = files.length === 1 ? files : files.filter(({ name }) => /\.demo$/i.test(name));
  if (wanted.length === 0)
    throw new Error(
      'There are no .demo files among those. Unity saves them in Assets/Demonstrations.',
    );
  await openPaths([await sendCopies(wanted)]);
}

/** Returns the path of a single file's copy, or else of the folder that holds them all. */
async function sendCopies(files: readonly FileWithPath[]): Promise<string> {
  const folder = await service.beginUpload();
  let path = folder;
  for (const file of files) {
    let offset = 0;
    do {
      const piece = await file.slice(offset, (offset += UPLOAD_PIECE_BYTES)).arrayBuffer();
      path = await service.appendUpload(
        folder,
        file.relativePath ?? file.name,
        new Uint8Array(piece),
      );
    } while (offset < file.size);
  }
  return files.length === 1 ? path : folder;
}
