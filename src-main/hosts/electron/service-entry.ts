// The utility process that holds the service, so that no work of its stalls a window.
import { EventEmitter, once } from 'node:events';
import type { MessagePortMain } from 'electron';
import { homeFolder } from '../../service/installation.ts';
import { startService, type Service } from '../../service/service.ts';
import type { FromService, ToService } from './messages.ts';

const sandboxes = new EventEmitter();
const tellMain = (message: FromService): void => {
  process.parentPort.postMessage(message);
};

const started = startService({
  home: homeFolder(),
  paths: [],
  isConfined: false,
  launchSandbox(game, port, agents) {
    const exited = once(sandboxes, 'exit').then(() => undefined);
    tellMain({ type: 'start-sandbox', args: [game, `${port}`, `${agents}`] });
    const end = (): Promise<void> => {
      tellMain({ type: 'end-sandbox' });
      return exited;
    };
    return Promise.resolve({ exited, end });
  },
});

function attach(service: Service, port: MessagePortMain): void {
  const detach = service.attach({
    post: (message) => {
      port.postMessage(message);
    },
    on: (receive) => port.on('message', ({ data }) => receive(data)),
  });
  port.on('close', detach).start();
}

process.parentPort.on('message', ({ data, ports: [port] }) => {
  const { type } = data as ToService;
  void started.then(async (service) => {
    if (type === 'attach' && port) attach(service, port);
    if (type === 'sandbox-exited') sandboxes.emit('exit');
    if (type === 'close') await service.close().finally(() => process.exit());
  });
});
