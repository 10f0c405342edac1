import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { app, net, protocol, session, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron';
import { INSTALLATION } from '../../service/installation.ts';

const SCHEME = 'retake';
export const APP_URL = `${SCHEME}://app/index.html`;
const PERMISSIONS = new Set(['clipboard-sanitized-write']);

/** Must run before the app is ready. Pages get the renderer's files and nothing else. */
export function lockDown(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true } },
  ]);
  app.on('web-contents-created', (_, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-attach-webview', (event) => {
      event.preventDefault();
    });
    contents.on('will-navigate', (event) => {
      event.preventDefault();
    });
  });
  void app.whenReady().then(() => {
    // A parsed path has no dot segments, and is not decoded, so it cannot leave the folder.
    protocol.handle(SCHEME, ({ url }) =>
      net.fetch(pathToFileURL(join(INSTALLATION.renderer, new URL(url).pathname)).href),
    );
    session.defaultSession.setPermissionRequestHandler((_, permission, answer) => {
      answer(PERMISSIONS.has(permission));
    });
    session.defaultSession.setPermissionCheckHandler((_, permission) =>
      PERMISSIONS.has(permission),
    );
  });
}

export function isFromApp({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean {
  return senderFrame?.url.startsWith(APP_URL) ?? false;
}
