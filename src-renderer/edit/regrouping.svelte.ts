import type { BatchReport, Choices, Target } from '#service';
import { app, messageOf } from '../app/app.svelte.ts';
import { service } from '../app/connection.ts';

interface Settled {
  readonly target?: Target;
  readonly choicesByPath: Record<string, Choices>;
}

/** A merge or a split that a dialog runs. */
export class Regrouping<Report extends BatchReport> {
  report = $state.raw<Report>();
  problem = $state<string>();
  isRunning = $state(false);

  /** `request` gets what the person has settled elsewhere in the app. */
  async run(request: (settled: Settled) => Promise<Report>): Promise<void> {
    this.isRunning = true;
    this.report = this.problem = undefined;
    try {
      const choicesByPath = $state.snapshot(app.choices);
      this.report = await request({ target: app.settings?.target, choicesByPath });
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.isRunning = false;
  }

  cancel(): void {
    if (this.isRunning) app.attempt(service.cancelBatch());
  }
}
