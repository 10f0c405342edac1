import { proto, tryDecode } from './messages.ts';

/** The header's room; the brain parameters start here. */
export const HEADER_BYTES = 33;
export const API_VERSION = 1;
/** The version field, with which every header payload and trailer begins. */
export const HEADER_START: Uint8Array = Uint8Array.of(0x08, API_VERSION);

export interface Header {
  readonly apiVersion: number;
  readonly name: string;
  readonly records: number;
  readonly episodes: number;
  readonly meanReward: number;
}

/** Reads a header's payload, or the copy of it that Unity leaves as a trailer. */
export function decodeHeader(payload: Uint8Array): Header | undefined {
  const meta = tryDecode(() => proto.DemonstrationMetaProto.decode(payload));
  if (!meta) return undefined;
  return {
    apiVersion: meta.apiVersion,
    name: meta.demonstrationName,
    records: meta.numberSteps,
    episodes: meta.numberEpisodes,
    meanReward: meta.meanReward,
  };
}

export function encodeHeaderPayload(header: Omit<Header, 'apiVersion'>): Uint8Array {
  return proto.DemonstrationMetaProto.encode({
    apiVersion: API_VERSION,
    demonstrationName: header.name,
    numberSteps: header.records,
    numberEpisodes: header.episodes,
    meanReward: header.meanReward,
  }).finish();
}

/** A padded header. Unlike Unity's, it shortens the name rather than overrun its room. */
export function encodeHeader(header: Omit<Header, 'apiVersion'>): Uint8Array {
  const characters = Array.from(header.name.slice(0, HEADER_BYTES));
  const encode = (): Uint8Array => encodeHeaderPayload({ ...header, name: characters.join('') });
  while (encode().length >= HEADER_BYTES) characters.pop();
  const payload = encode();
  const bytes = new Uint8Array(HEADER_BYTES);
  bytes[0] = payload.length;
  bytes.set(payload, 1);
  return bytes;
}
