import { BrowserWindow, nativeTheme, screen, type Rectangle } from 'electron';
import { INSTALLATION } from '../../service/installation.ts';
import type { DesktopCommand } from '../../service/types.ts';
import { Channel } from './messages.ts';
import { APP_URL } from './security.ts';

const FULL = { width: 1360, height: 860, minWidth: 1024, minHeight: 640 } as const;
const COMPACT = { width: 380, height: 460, margin: 24 } as const;

export class MainWindow {
  readonly window: BrowserWindow;
  #fullBounds: Rectangle | undefined;
  /** Commands wait here until the page listens for them. */
  #waiting: DesktopCommand[] | undefined = [];

  constructor() {
    this.window = new BrowserWindow({
      ...FULL,
      title: 'Retake',
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#121316' : '#f6f6f4',
      webPreferences: {
        preload: INSTALLATION.bundle('electron-preload'),
        sandbox: true,
        contextIsolation: true,
        // A gamepad must still be read while the game's window is in front.
        backgroundThrottling: false,
      },
    });
    this.load();
  }

  load(query = ''): void {
    this.setCompact(false);
    void this.window.loadURL(APP_URL + query);
  }

  send(command: DesktopCommand): void {
    if (this.#waiting) this.#waiting.push(command);
    else this.window.webContents.send(Channel.Command, command);
  }

  onPageReady(): void {
    const waiting = this.#waiting ?? [];
    this.#waiting = undefined;
    for (const command of waiting) this.send(command);
  }

  setCompact(isCompact: boolean): void {
    const { window } = this;
    if (isCompact === (this.#fullBounds !== undefined)) return;
    window.setAlwaysOnTop(isCompact);
    window.setMinimumSize(
      isCompact ? COMPACT.width : FULL.minWidth,
      isCompact ? COMPACT.height : FULL.minHeight,
    );
    if (this.#fullBounds) {
      window.setBounds(this.#fullBounds);
      this.#fullBounds = undefined;
      return;
    }
    window.unmaximize();
    this.#fullBounds = window.getBounds();
    const { x, y, width } = screen.getDisplayMatching(this.#fullBounds).workArea;
    const { margin, ...size } = COMPACT;
    window.setBounds({ ...size, x: x + width - size.width - margin, y: y + margin });
  }
}
