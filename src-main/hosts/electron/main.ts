import { resolve } from 'node:path';
import { app, dialog, ipcMain, shell, type IpcMainEvent } from 'electron';
import { DesktopState } from './desktop-state.ts';
import { choose, type Choice } from './dialogs.ts';
import { installMenu } from './menu.ts';
import { Channel } from './messages.ts';
import { RecentFiles } from './recent-files.ts';
import { isFromApp, lockDown } from './security.ts';
import { ServiceProcess } from './service-process.ts';
import { MainWindow } from './window.ts';

function listen(channel: string, handle: (value: unknown, event: IpcMainEvent) => void): void {
  ipcMain.on(channel, (event, value: unknown) => {
    if (isFromApp(event)) handle(value, event);
  });
}

function start(): MainWindow {
  const state = new DesktopState();
  const main = new MainWindow(state);
  const recent = new RecentFiles(state, () => installMenu(main, recent));
  const service = new ServiceProcess((isHopeless) => {
    if (!isHopeless) {
      main.load('?restarted');
      return;
    }
    dialog.showErrorBox(
      'Retake cannot run',
      'Its background service keeps stopping. Install Retake again.',
    );
    app.quit();
  });
  installMenu(main, recent);
  listen(Channel.Connect, (_, { sender }) => {
    service.connect(sender);
    main.onPageReady();
  });
  listen(Channel.Reveal, (path) => {
    shell.showItemInFolder(String(path));
  });
  listen(Channel.Recent, (paths) => {
    recent.add((paths as unknown[]).map(String));
  });
  listen(Channel.Compact, (isCompact) => {
    main.setCompact(isCompact === true);
  });
  ipcMain.handle(Channel.Choose, (event, what: Choice) =>
    isFromApp(event) ? choose(main.window, what) : [],
  );
  app.once('will-quit', (event) => {
    event.preventDefault();
    void service.close().then(() => {
      app.exit();
    });
  });
  return main;
}

function open(main: MainWindow, args: readonly string[], folder: string): void {
  const paths = args
    .filter((arg) => !arg.startsWith('-'))
    .map((arg) => resolve(folder, arg))
    // Run from a checkout, the app's own folder is an argument too.
    .filter((path) => path !== app.getAppPath());
  main.send({ type: 'open', paths });
}

if (app.requestSingleInstanceLock()) {
  lockDown();
  const ready = app.whenReady().then(start);
  const openWhenReady = (args: readonly string[], folder = process.cwd()): void =>
    void ready.then((main) => {
      open(main, args, folder);
      main.window.show();
    });
  openWhenReady(process.argv.slice(1));
  app.on('second-instance', (_, args, folder) => {
    openWhenReady(args.slice(1), folder);
  });
  app.on('open-file', (event, path) => {
    event.preventDefault();
    openWhenReady([path]);
  });
  app.on('window-all-closed', () => {
    app.quit();
  });
} else {
  app.quit();
}
