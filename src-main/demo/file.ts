import { closeSync, constants, fstatSync, fsyncSync, openSync, readSync, writeSync } from 'node:fs';
import type { ByteSink, ByteSource } from './byte-source.ts';
import { RetakeError } from './errors.ts';

/** Lends a file, opened read-only, to `use`. */
export function withFileSource<Result>(path: string, use: (source: ByteSource) => Result): Result {
  // Without O_NONBLOCK, opening a pipe would wait for ever.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) {
      throw new RetakeError('not-a-demo', 'This is not a regular file.', 'Choose a .demo file.');
    }
    return use({
      size: stats.size,
      read(offset, length) {
        const buffer = Buffer.allocUnsafeSlow(Math.max(0, Math.min(length, stats.size - offset)));
        return new Uint8Array(
          buffer.buffer,
          0,
          readSync(descriptor, buffer, 0, buffer.length, offset),
        );
      },
    });
  } finally {
    closeSync(descriptor);
  }
}

/** Lends a new file to `use`. With `isDurable`, it is on the disk by the time this returns. */
export function withFileSink<Result>(
  path: string,
  use: (sink: ByteSink) => Result,
  isDurable = false,
): Result {
  const descriptor = openSync(path, 'wx');
  try {
    const result = use(fileSink(descriptor));
    if (isDurable) fsyncSync(descriptor);
    return result;
  } finally {
    closeSync(descriptor);
  }
}

export function fileSink(descriptor: number): ByteSink {
  return {
    write(bytes, offset) {
      for (let written = 0; written < bytes.length;) {
        written += writeSync(descriptor, bytes, written, bytes.length - written, offset + written);
      }
    },
  };
}
