import type { DesktopBridge, ServiceApi, ServiceEvents } from '#service';
import { createBirpc, type ChannelOptions } from 'birpc';
import { Encoder } from 'cbor-x/index-no-eval';

/** Absent in a browser. */
export const desktop: DesktopBridge | undefined = (window as { desktop?: DesktopBridge }).desktop;

const bus = new EventTarget();

/** Returns what ends the subscription. */
export function onEvent<Name extends keyof ServiceEvents>(
  name: Name,
  listener: ServiceEvents[Name],
): () => void {
  const forward = (event: Event): void => {
    (listener as (...args: unknown[]) => void)(...(event as CustomEvent<unknown[]>).detail);
  };
  bus.addEventListener(name, forward);
  return () => bus.removeEventListener(name, forward);
}

export function onConnectionLost(listener: () => void): void {
  bus.addEventListener('lost', listener);
}

function overPort(bridge: DesktopBridge): ChannelOptions {
  const port = new Promise<MessagePort>((resolve) => {
    window.addEventListener('message', ({ source, ports: [given] }) => {
      if (source === window && given) resolve(given);
    });
  });
  bridge.connect();
  return {
    post: async (message) => (await port).postMessage(message),
    on: async (receive) => {
      (await port).onmessage = ({ data }) => receive(data);
    },
  };
}

function overSocket(): ChannelOptions {
  const cbor = new Encoder({ useRecords: false });
  const socket = new WebSocket(`ws://${location.host}/${location.search}`);
  socket.binaryType = 'arraybuffer';
  socket.addEventListener('close', () => bus.dispatchEvent(new Event('lost')));
  const opened = new Promise((resolve) => socket.addEventListener('open', resolve));
  return {
    post: async (message) => {
      await opened;
      socket.send(cbor.encode(message) as Uint8Array<ArrayBuffer>);
    },
    on: (receive) => {
      socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) =>
        receive(cbor.decode(new Uint8Array(data)));
    },
  };
}

/** The service, wherever it runs. Arguments must be plain data, so snapshot any `$state` first. */
export const service = createBirpc<ServiceApi, ServiceEvents>({} as ServiceEvents, {
  ...(desktop ? overPort(desktop) : overSocket()),
  timeout: -1,
  resolver:
    (name) =>
    (...detail: unknown[]) =>
      bus.dispatchEvent(new CustomEvent(name, { detail })),
});
