import { BrowserWindow, nativeTheme, screen, type Rectangle } from 'electron';
import { INSTALLATION } from '../../service/installation.ts';
import type { DesktopCommand } from '../../service/types.ts';
import type { DesktopState } from './desktop-state.ts';
import { Channel } from './messages.ts';
import { APP_URL } from './security.ts';

const FULL = { width: 1360, height: 860, minWidth: 1024, minHeight: 640 } as const;
const TITLE_BAR_HEIGHT = 16;
const COMPACT = { width: 380, height: 460, margin: 24 } as const;

/** The display that the window was last on may be unplugged. */
function isOnScreen({ x, y, width }: Rectangle): boolean {
  const grip = { x: Math.round(x + width / 2), y: y + TITLE_BAR_HEIGHT };
  const area = screen.getDisplayNearestPoint(grip).workArea;
  const isWithin = (value: number, start: number, length: number): boolean =>
    value >= start && value < start + length;
  return isWithin(grip.x, area.x, area.width) && isWithin(grip.y, area.y, area.height);
}

export class MainWindow {
  readonly window: BrowserWindow;
  #fullBounds: Rectangle | undefined;
  /** Commands wait here until the page listens for them. */
  #waiting: DesktopCommand[] | undefined = [];

  constructor(state: DesktopState) {
    const { bounds, isMaximized } = state.value;
    this.window = new BrowserWindow({
      ...FULL,
      ...(bounds && isOnScreen(bounds) && bounds),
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
    if (isMaximized) this.window.maximize();
    this.window.on('close', () => {
      const bounds = this.#fullBounds ?? this.window.getNormalBounds();
      state.update({ bounds, isMaximized: this.window.isMaximized() });
    });
    // The service holds the state, so a new page goes on where the old one was.
    this.window.webContents.on('render-process-gone', (_, { reason }) => {
      if (reason === 'crashed' || reason === 'oom') this.load();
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
