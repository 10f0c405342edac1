import { inflateSync } from 'node:zlib';
import crc32 from 'crc-32';
import { startsWith } from './byte-source.ts';
import { LIMITS } from './limits.ts';

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const SIZE_OFFSET = 16;
const HEADER_END = 33;
const CHUNK_FRAME_BYTES = 12;
const MAX_FILTER = 4;
/** By colour type. Sensors write RGB; the Python loader takes any type with a channel axis. */
const CHANNELS: Partial<Record<number, number>> = { 2: 3, 4: 2, 6: 4 };

export interface PngSize {
  readonly width: number;
  readonly height: number;
}

export interface PngContents {
  /** Over all the PNGs of one observation. */
  readonly channels: number;
  readonly isBlack: boolean;
}

export function pngSize(bytes: Uint8Array): PngSize | undefined {
  if (bytes.length < HEADER_END || !startsWith(bytes, SIGNATURE)) return undefined;
  const buffer = asBuffer(bytes);
  // A damaged size must not be taken for the camera's.
  if (!hasRightChecksum(buffer, SIGNATURE.length, HEADER_END)) return undefined;
  return { width: buffer.readUInt32BE(SIZE_OFFSET), height: buffer.readUInt32BE(SIZE_OFFSET + 4) };
}

/**
 * Verifies the PNGs of one observation, which stand end to end, and returns nothing if any is
 * corrupt or of another size. It stops short of decoding pixels, which costs ten times as much,
 * and never inflates more than that size needs.
 */
export function inspectPngs(bytes: Uint8Array, expected: PngSize): PngContents | undefined {
  let channels = 0;
  let isBlack = true;
  let rest = asBuffer(bytes);
  do {
    const size = pngSize(rest);
    if (size?.width !== expected.width || size.height !== expected.height) return undefined;
    const [bitDepth, colourType = 0, , , interlace] = rest.subarray(SIZE_OFFSET + 8, HEADER_END);
    const ownChannels = CHANNELS[colourType];
    const body = readBody(rest);
    if (!body || !ownChannels || bitDepth !== 8 || interlace !== 0) return undefined;
    const rows = inflateRows(body.compressed, 1 + size.width * ownChannels, size.height);
    if (!rows) return undefined;
    channels += ownChannels;
    isBlack &&= isAllZero(rows);
    rest = rest.subarray(body.end);
  } while (startsWith(rest, SIGNATURE));
  return { channels, isBlack };
}

/** The PNGs of one observation, each on its own. A corrupt one ends the list. */
export function splitPngs(bytes: Uint8Array): Uint8Array[] {
  const pngs = [];
  for (let rest = asBuffer(bytes); startsWith(rest, SIGNATURE);) {
    const body = readBody(rest);
    if (!body) break;
    pngs.push(rest.subarray(0, body.end));
    rest = rest.subarray(body.end);
  }
  return pngs;
}

function readBody(png: Buffer): { compressed: Buffer; end: number } | undefined {
  const pieces: Buffer[] = [];
  for (let start = HEADER_END; start + CHUNK_FRAME_BYTES <= png.length;) {
    const end = start + CHUNK_FRAME_BYTES + png.readUInt32BE(start);
    const type = png.toString('latin1', start + 4, start + 8);
    if (end > png.length) return undefined;
    if (type === 'IEND')
      return { compressed: pieces.length === 1 ? pieces[0]! : Buffer.concat(pieces), end };
    // The pixels have a checksum of their own, which inflating tests.
    if (type === 'IDAT') pieces.push(png.subarray(start + 8, end - 4));
    else if (!hasRightChecksum(png, start, end)) return undefined;
    start = end;
  }
  return undefined;
}

/** The filtered rows, with their filter bytes cleared. */
function inflateRows(compressed: Buffer, rowBytes: number, height: number): Buffer | undefined {
  const length = rowBytes * height;
  if (length > LIMITS.imageBytes) return undefined;
  let rows: Buffer;
  try {
    rows = inflateSync(compressed, { maxOutputLength: length, chunkSize: length + 64 });
  } catch {
    return undefined;
  }
  if (rows.length < length) return undefined;
  for (let start = 0; start < length; start += rowBytes) {
    if (rows[start]! > MAX_FILTER) return undefined;
    rows[start] = 0;
  }
  return rows;
}

function isAllZero(bytes: Buffer): boolean {
  return bytes[0] === 0 && bytes.compare(bytes, 1, bytes.length, 0, bytes.length - 1) === 0;
}

function hasRightChecksum(png: Buffer, start: number, end: number): boolean {
  return crc32.buf(png.subarray(start + 4, end - 4)) === png.readInt32BE(end - 4);
}

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
