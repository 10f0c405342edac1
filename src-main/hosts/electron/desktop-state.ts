import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod/mini';

const stateSchema = z.object({
  bounds: z.optional(z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() })),
  isMaximized: z._default(z.boolean(), false),
  /** Newest first. */
  recentPaths: z._default(z.array(z.string()), []),
});

type State = z.infer<typeof stateSchema>;

/** What the shell remembers of this machine. Losing it costs nothing, so no failure is reported. */
export class DesktopState {
  value: State = stateSchema.parse({});
  readonly #path = join(app.getPath('userData'), 'desktop.json');

  constructor() {
    try {
      this.value = stateSchema.parse(JSON.parse(readFileSync(this.#path, 'utf8')));
    } catch {
      // The first start has no file.
    }
  }

  update(change: Partial<State>): void {
    this.value = { ...this.value, ...change };
    try {
      // At once, since the last update comes as the app quits.
      writeFileAtomic.sync(this.#path, JSON.stringify(this.value));
    } catch {
      // A full disk must not keep the window from closing.
    }
  }
}
