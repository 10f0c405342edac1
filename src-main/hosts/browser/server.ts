import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Encoder } from 'cbor-x/index-no-eval';
import sirv from 'sirv';
import { WebSocketServer, type WebSocket } from 'ws';
import { startConfinedService } from '../../service/commands/serve.ts';
import { INSTALLATION } from '../../service/installation.ts';
import type { Service } from '../../service/service.ts';
import { RetakeError } from '../../service/vocabulary.ts';
import { hasToken, isFromOwnPage } from './guard.ts';

/** Uploads come in pieces far below this. */
const MAX_MESSAGE_BYTES = 32 * 2 ** 20;
const HEADERS = {
  'Content-Security-Policy': "frame-ancestors 'none'",
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};
const cbor = new Encoder({ useRecords: false });

export interface BrowserHost {
  readonly url: string;
  close(): Promise<void>;
}

/** Serves the renderer on loopback, and the service to whoever has the token in the URL. */
export async function serveBrowser(paths: readonly string[], port: number): Promise<BrowserHost> {
  const service = await startConfinedService(paths);
  const token = randomBytes(24).toString('hex');
  const files = sirv(INSTALLATION.renderer, { extensions: [] });
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });

  const server = createServer((request, response) => {
    // The app's own scripts and fonts are no secret, and the page cannot add a token to them.
    const isAsset = request.url?.startsWith('/assets/');
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    if (!isFromOwnPage(request) || !(isAsset || hasToken(request, token))) {
      response.writeHead(403).end('Open the whole address that "retake serve" printed.\n');
      return;
    }
    if (request.url?.startsWith('/?')) request.url = '/index.html';
    files(request, response);
  });
  server.on('upgrade', (request, socket, head) => {
    if (isFromOwnPage(request) && hasToken(request, token)) {
      sockets.handleUpgrade(request, socket, head, (window) => {
        attach(service, window);
      });
    } else {
      socket.on('error', () => undefined).end('HTTP/1.1 403 Forbidden\r\n\r\n');
    }
  });

  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch {
    await service.close();
    throw new RetakeError(
      'port-in-use',
      `Port ${port} is in use or not allowed.`,
      'Choose another with --port.',
    );
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    async close() {
      server.close();
      server.closeAllConnections();
      for (const window of sockets.clients) window.terminate();
      await service.close();
    },
  };
}

function attach(service: Service, socket: WebSocket): void {
  const detach = service.attach({
    post: (message) => {
      socket.send(cbor.encode(message));
    },
    on: (receive) =>
      socket.on('message', (bytes: Buffer) => {
        Promise.resolve()
          .then(() => receive(cbor.decode(bytes)))
          .catch(() => {
            socket.terminate();
          });
      }),
  });
  socket.on('error', () => undefined).on('close', detach);
}
