import { Client, credentials } from '@grpc/grpc-js';
import { CHANNEL_OPTIONS, EXCHANGE } from '../../src-main/unity/exchange.ts';
import { portToOpen } from '../../src-main/sandbox/player.ts';
import type { Kind } from '../inputs.ts';
import { messagesOf } from './messages.ts';

export interface Flight {
  readonly kind: Kind;
  readonly agents: number;
  readonly messages: number;
  /** Sent first, and not timed. */
  readonly warmUp: number;
}

/** Plays canned steps to whatever listens on a port, and returns how many it answers a second. */
export async function parrot(
  port: number,
  { kind, agents, messages, warmUp }: Flight,
): Promise<number> {
  const { opening, episode, farewell } = messagesOf(kind, agents);
  await portToOpen(port);
  const client = new Client(`127.0.0.1:${port}`, credentials.createInsecure(), {
    ...CHANNEL_OPTIONS,
    'grpc.enable_http_proxy': 0,
    'grpc.enable_retries': 0,
  });
  const asIs = (bytes: Buffer): Buffer => bytes;
  const send = (message: Buffer): Promise<void> =>
    new Promise((resolve, reject) => {
      client.makeUnaryRequest(EXCHANGE.path, asIs, asIs, message, (error) =>
        error ? reject(error) : resolve(),
      );
    });
  for (const message of opening) await send(message);
  let began = 0;
  for (let index = 0; index < warmUp + messages; index++) {
    if (index === warmUp) began = performance.now();
    await send(episode[index % episode.length]!);
  }
  const rate = messages / ((performance.now() - began) / 1000);
  await send(farewell).catch(() => undefined);
  client.close();
  return rate;
}
