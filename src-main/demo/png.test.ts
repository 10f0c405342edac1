import { crc32, deflateSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { png } from '../testing/episodes.ts';
import { inspectPngs } from './png.ts';

const SIZE = { width: 8, height: 6 };

function chunk(type: string, data: Uint8Array) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const bytes = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(body), bytes.length - 4);
  return bytes;
}

describe('inspecting PNGs', () => {
  it('counts the channels of several that stand end to end', () => {
    expect(inspectPngs(Buffer.concat([png(8, 6, 0), png(8, 6, 9)]), SIZE)).toEqual({
      channels: 6,
      isBlack: false,
    });
    expect(inspectPngs(png(8, 6, 0), SIZE)).toEqual({ channels: 3, isBlack: true });
  });

  it('refuses another size, a cut, and a changed byte in the size or the pixels', () => {
    const good = png(8, 6, 200);
    expect(inspectPngs(png(6, 8, 200), SIZE)).toBeUndefined();
    expect(inspectPngs(good.subarray(0, -13), SIZE)).toBeUndefined();
    for (const position of [19, 45, good.length - 18]) {
      expect(inspectPngs(good.with(position, good[position] ^ 0x10), SIZE)).toBeUndefined();
    }
  });

  it('refuses pixels that inflate past their declared size', () => {
    const withPixels = (length) =>
      Buffer.concat([
        png(8, 6, 0).subarray(0, 33),
        chunk('IDAT', deflateSync(Buffer.alloc(length))),
        chunk('IEND', Buffer.alloc(0)),
      ]);
    expect(inspectPngs(withPixels(6 * 25), SIZE)).toBeDefined();
    expect(inspectPngs(withPixels(2 ** 26), SIZE)).toBeUndefined();
  });
});
