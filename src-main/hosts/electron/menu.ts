import { Menu, type MenuItemConstructorOptions } from 'electron';
import { choose, type Choice } from './dialogs.ts';
import type { RecentFiles } from './recent-files.ts';
import type { MainWindow } from './window.ts';

export function installMenu(main: MainWindow, recent: RecentFiles): void {
  const isMac = process.platform === 'darwin';
  const open = (what: Choice) => (): void => {
    void choose(main.window, what).then((paths) => {
      main.send({ type: 'open', paths });
    });
  };
  const go = (screen: 'library' | 'record') => (): void => {
    main.send({ type: 'go', screen });
  };
  const onMac = (...items: MenuItemConstructorOptions[]): MenuItemConstructorOptions[] =>
    isMac ? items : [];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...onMac({ role: 'appMenu' }),
      {
        label: '&File',
        submenu: [
          { label: 'Open Demos…', accelerator: 'CmdOrCtrl+O', click: open('demos') },
          { label: 'Open Folder…', accelerator: 'CmdOrCtrl+Shift+O', click: open('folder') },
          {
            id: 'recent',
            label: 'Open Recent',
            submenu: recent.menuItems((path) => main.send({ type: 'open', paths: [path] })),
          },
          { type: 'separator' },
          { role: isMac ? 'close' : 'quit' },
        ],
      },
      { role: 'editMenu' },
      {
        label: '&View',
        submenu: [
          { label: 'Library', accelerator: 'CmdOrCtrl+1', click: go('library') },
          { label: 'Record', accelerator: 'CmdOrCtrl+2', click: go('record') },
          { type: 'separator' },
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          { role: 'resetZoom' },
          { role: 'togglefullscreen' },
        ],
      },
      // Elsewhere it binds Ctrl+W to closing, and W is a key to play with.
      ...onMac({ role: 'windowMenu' }),
    ]),
  );
}
