import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { DesktopBridge, DesktopCommand } from '../../service/types.ts';
import { Channel } from './messages.ts';

declare const window: { postMessage(message: string, origin: string, transfer: unknown[]): void };

const bridge: DesktopBridge = {
  choose: (what) => ipcRenderer.invoke(Channel.Choose, what) as Promise<string[]>,
  // Electron had `File.path` before it had `webUtils`.
  pathOf: (file) => (file as { path?: string }).path ?? webUtils.getPathForFile(file as File),
  reveal: (path) => {
    ipcRenderer.send(Channel.Reveal, path);
  },
  addRecent: (paths) => {
    ipcRenderer.send(Channel.Recent, paths);
  },
  setCompact: (isCompact) => {
    ipcRenderer.send(Channel.Compact, isCompact);
  },
  onCommand: (listener) => {
    ipcRenderer.on(Channel.Command, (_, command: DesktopCommand) => {
      listener(command);
    });
  },
  connect: () => {
    ipcRenderer.send(Channel.Connect);
  },
};

contextBridge.exposeInMainWorld('desktop', bridge);
// A port cannot pass through the bridge.
ipcRenderer.on(Channel.Port, ({ ports }) => {
  window.postMessage(Channel.Port, '/', ports);
});
