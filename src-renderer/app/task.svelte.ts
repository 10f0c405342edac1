import { messageOf } from './app.svelte.ts';

/** A request that a form makes, with what came of it the last time. */
export class Task<Result> {
  result = $state.raw<Result>();
  problem = $state<string>();
  isRunning = $state(false);

  async run(work: () => Promise<Result>): Promise<void> {
    this.isRunning = true;
    this.result = this.problem = undefined;
    try {
      this.result = await work();
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.isRunning = false;
  }
}
