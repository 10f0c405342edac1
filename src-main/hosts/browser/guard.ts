import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

/** Any port passes, because an SSH tunnel may use another on the near side. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

/** Refuses a name that was made to resolve to this machine, and requests from other pages. */
export function isFromOwnPage({ headers: { host, origin } }: IncomingMessage): boolean {
  return LOOPBACK_HOST.test(host ?? '') && (origin === undefined || origin === `http://${host}`);
}

export function hasToken({ url }: IncomingMessage, token: string): boolean {
  const given = Buffer.from(new URLSearchParams(url?.split('?')[1]).get('token') ?? '');
  return given.length === token.length && timingSafeEqual(given, Buffer.from(token));
}
