import { dialog, type BrowserWindow, type OpenDialogOptions } from 'electron';
import type { DesktopBridge } from '../../service/types.ts';

export type Choice = Parameters<DesktopBridge['choose']>[0];

const DIALOGS: Record<Choice, OpenDialogOptions> = {
  demos: {
    properties: ['openFile', 'multiSelections'],
    filters: [
      { name: 'Demonstrations', extensions: ['demo'] },
      { name: 'All files', extensions: ['*'] },
    ],
  },
  folder: { properties: ['openDirectory', 'createDirectory'] },
  file: { properties: ['openFile'] },
};

export async function choose(window: BrowserWindow, what: Choice): Promise<string[]> {
  return (await dialog.showOpenDialog(window, DIALOGS[what])).filePaths;
}
