import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  MessageChannelMain,
  utilityProcess,
  type UtilityProcess,
  type WebContents,
} from 'electron';
import { INSTALLATION } from '../../service/installation.ts';
import { Channel, type FromService, type ToService } from './messages.ts';

/** A recording that takes longer to save is offered at the next start. */
const CLOSE_MS = 5000;
const CRASH_LOOP = { crashes: 4, ms: 20_000 } as const;

/** Starts the service when a window first asks for it, and again after a crash. */
export class ServiceProcess {
  readonly #onCrash: (isHopeless: boolean) => void;
  #crashTimes: number[] = [];
  #service: UtilityProcess | undefined;
  #sandbox: UtilityProcess | undefined;

  constructor(onCrash: (isHopeless: boolean) => void) {
    this.#onCrash = onCrash;
  }

  connect(window: WebContents): void {
    const { port1, port2 } = new MessageChannelMain();
    this.#service ??= this.#start();
    this.#service.postMessage({ type: 'attach' } satisfies ToService, [port1]);
    window.postMessage(Channel.Port, undefined, [port2]);
  }

  async close(): Promise<void> {
    const service = this.#service?.removeAllListeners('exit');
    if (!service) return;
    service.postMessage({ type: 'close' } satisfies ToService);
    await Promise.race([once(service, 'exit'), sleep(CLOSE_MS)]);
  }

  #start(): UtilityProcess {
    const service = utilityProcess.fork(INSTALLATION.bundle('electron-service'), [], {
      serviceName: 'Retake service',
    });
    service.on('message', (message: FromService) => {
      this.#sandbox?.kill();
      if (message.type !== 'start-sandbox') return;
      this.#sandbox = utilityProcess.fork(
        INSTALLATION.bundle('electron-sandbox'),
        [...message.args],
        {
          serviceName: 'Retake sandbox',
        },
      );
      this.#sandbox.once('exit', () =>
        this.#service?.postMessage({ type: 'sandbox-exited' } satisfies ToService),
      );
    });
    return service.once('exit', () => {
      this.#service = undefined;
      this.#sandbox?.kill();
      const now = Date.now();
      this.#crashTimes = [...this.#crashTimes.filter((time) => now - time < CRASH_LOOP.ms), now];
      this.#onCrash(this.#crashTimes.length >= CRASH_LOOP.crashes);
    });
  }
}
