import protobuf from 'protobufjs/minimal.js';
import { tryDecode } from '../demo/messages.ts';
import type { ChannelStyle } from './versions.ts';

/** As they stand on the wire: .NET reverses the first three groups of a UUID. */
const CHANNELS = {
  engine: { id: '2c3451e97e4fea11b238784f4387d1f7', number: 2 },
  parameters: { id: '1e894c530f81ea11a9d0822485860400', number: -1 },
  properties: { id: 'd0f7cc607e4fea11b238784f4387d1f7', number: 1 },
  stats: { id: 'b7f7d8a1c8cef950b78bd3e165a78520', number: -1 },
} as const;
type Channel = keyof typeof CHANNELS;

const ID_BYTES = 16;
const EngineSetting = { TimeScale: 2, CaptureFrameRate: 4 } as const;
const CONSTANT_PARAMETER = 0;
/** The old engine message cannot leave the window alone, so it asks for one to play in. */
const OLD_ENGINE = { width: 1280, height: 720, quality: 5, targetFrameRate: 60 } as const;

export interface EngineSettings {
  readonly timeScale: number;
  /** 0 ties game time to the clock. Otherwise each frame is 1 / rate s, however long it took. */
  readonly captureFrameRate: number;
}

/** What mlagents-learn asks for. */
export const FULL_SPEED: EngineSettings = { timeScale: 20, captureFrameRate: 60 };

/** What the channels carry, in either direction. */
export interface SideData {
  readonly engine?: Partial<EngineSettings>;
  readonly parameters?: ReadonlyMap<string, number>;
  readonly stats?: ReadonlyMap<string, number>;
}

type Field = { int: number } | { float: number } | string;

export function encodeSideData(
  { engine, parameters, stats }: SideData,
  style: ChannelStyle,
): Uint8Array {
  const frames: [Channel, ...Field[]][] = [];
  const { timeScale, captureFrameRate } = engine ?? {};
  if (style === 'current') {
    if (timeScale !== undefined)
      frames.push(['engine', { int: EngineSetting.TimeScale }, { float: timeScale }]);
    if (captureFrameRate !== undefined) {
      frames.push(['engine', { int: EngineSetting.CaptureFrameRate }, { int: captureFrameRate }]);
    }
  } else if (timeScale !== undefined) {
    const { width, height, quality, targetFrameRate } = OLD_ENGINE;
    const window = [width, height, quality].map((int) => ({ int }));
    frames.push([
      'engine',
      ...window,
      { float: timeScale },
      { int: timeScale > 1 ? -1 : targetFrameRate },
    ]);
  }
  for (const [key, float] of parameters ?? []) {
    frames.push(
      style === 'current'
        ? ['parameters', key, { int: CONSTANT_PARAMETER }, { float }]
        : ['properties', key, { float }],
    );
  }
  for (const [key, float] of stats ?? []) frames.push(['stats', key, { float }, { int: 0 }]);

  return Buffer.concat(
    frames.flatMap(([channel, ...fields]) => {
      const { id, number } = CHANNELS[channel];
      const payload = pack(fields);
      const head = style === 'numbered' ? pack([{ int: number }]) : Buffer.from(id, 'hex');
      return [head, pack([{ int: payload.length }]), payload];
    }),
  );
}

function pack(fields: readonly Field[]): Uint8Array {
  const writer = protobuf.Writer.create();
  for (const field of fields) {
    if (typeof field === 'string') writer.sfixed32(field.length).raw(Buffer.from(field, 'ascii'));
    else if ('int' in field) writer.sfixed32(field.int);
    else writer.float(field.float);
  }
  return writer.finish();
}

/** Reads the frames of protocol 1.0 and later. Like Unity, it skips what it does not know. */
export function decodeSideData(bytes: Uint8Array): Required<SideData> {
  const engine: { timeScale?: number; captureFrameRate?: number } = {};
  const parameters = new Map<string, number>();
  const stats = new Map<string, number>();
  const frames = protobuf.Reader.create(bytes);
  tryDecode(() => {
    while (frames.pos < frames.len) {
      const id = take(frames, ID_BYTES).toString('hex');
      const payload = protobuf.Reader.create(take(frames, frames.fixed32()));
      const key = (): string => take(payload, payload.fixed32()).toString('latin1');
      if (id === CHANNELS.stats.id) {
        stats.set(key(), payload.float());
      } else if (id === CHANNELS.parameters.id) {
        const name = key();
        if (payload.sfixed32() === CONSTANT_PARAMETER) parameters.set(name, payload.float());
      } else if (id === CHANNELS.engine.id) {
        const setting = payload.sfixed32();
        if (setting === EngineSetting.TimeScale) engine.timeScale = payload.float();
        if (setting === EngineSetting.CaptureFrameRate)
          engine.captureFrameRate = payload.sfixed32();
      }
    }
  });
  return { engine, parameters, stats };
}

function take(reader: protobuf.Reader, length: number): Buffer {
  const start = reader.pos;
  if (length > 0) reader.skip(length);
  return Buffer.from(reader.buf.subarray(start, reader.pos));
}
