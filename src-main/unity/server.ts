import { once } from 'node:events';
import { createServer, type AddressInfo, type Server as Listener, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Server, ServerCredentials, type sendUnaryData, type ServerUnaryCall } from '@grpc/grpc-js';
import { RetakeError, systemCode } from '../demo/errors.ts';
import { CHANNEL_OPTIONS, EXCHANGE, Status, type Message } from './exchange.ts';

/** Up to 0.10 the service had another name. */
const OLDEST_PATH = '/communicator_objects.UnityToExternal/Exchange';
const LAST_REPLY_MS = 500;

/** `peer` tells one connection from another, since messages carry no session. */
export interface ExchangeHandler {
  exchange(message: Message, peer: number): Message | Promise<Message>;
  onOldestProtocol(): void;
  onClose(peer: number): void;
}

export interface ExchangeServer {
  readonly port: number;
  /** Resolves once the port is free again. */
  close(): Promise<void>;
}

/** Serves the protocol on loopback only. Port 0 takes any that is free. */
export async function serveExchange(
  port: number,
  handler: ExchangeHandler,
): Promise<ExchangeServer> {
  const grpc = new Server(CHANNEL_OPTIONS);
  grpc.addService(
    { current: EXCHANGE, oldest: { ...EXCHANGE, path: OLDEST_PATH } },
    {
      current(call: ServerUnaryCall<Message, Message>, reply: sendUnaryData<Message>) {
        const peer = Number(call.getPeer().split(':').at(-1));
        void Promise.resolve(handler.exchange(call.request, peer)).then((message) => {
          reply(null, message);
        });
      },
      oldest(_: unknown, reply: sendUnaryData<Message>) {
        handler.onOldestProtocol();
        reply(null, { header: { status: Status.Stop } });
      },
    },
  );

  // Owning the sockets is the only way to learn that Unity crashed between two calls.
  const injector = grpc.createConnectionInjector(ServerCredentials.createInsecure());
  const sockets = new Set<Socket>();
  const accept = (socket: Socket): void => {
    const peer = socket.remotePort ?? 0;
    sockets.add(socket);
    socket.once('close', () => {
      sockets.delete(socket);
      handler.onClose(peer);
    });
    injector.injectConnection(socket);
  };
  const listeners = await listenOnLoopback(port, accept);

  return {
    port: (listeners[0]!.address() as AddressInfo).port,
    async close() {
      for (const listener of listeners) listener.close();
      const drained = new Promise((resolve) => {
        grpc.tryShutdown(resolve);
      });
      await Promise.race([drained, sleep(LAST_REPLY_MS, undefined, { ref: false })]);
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** Unity dials "localhost", which is either address. */
async function listenOnLoopback(
  port: number,
  accept: (socket: Socket) => void,
): Promise<Listener[]> {
  const listeners: Listener[] = [];
  for (const host of ['127.0.0.1', '::1']) {
    const listener = createServer({ noDelay: true }, accept);
    try {
      await once(listener.listen(port, host), 'listening');
      listeners.push(listener);
      port = (listener.address() as AddressInfo).port;
    } catch (error) {
      const code = systemCode(error);
      if (listeners.length > 0 && code !== 'EADDRINUSE') break; // This machine has no IPv6.
      listeners[0]?.close();
      throw code === 'EADDRINUSE' ? portInUse(port) : error;
    }
  }
  return listeners;
}

function portInUse(port: number): RetakeError {
  return new RetakeError(
    'port-in-use',
    `Port ${port} is in use, probably by mlagents-learn or another Retake.`,
    'Stop that program, or choose another port here and in Unity.',
  );
}
