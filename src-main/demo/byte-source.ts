/** All that the format code knows of files. */
export interface ByteSource {
  readonly size: number;
  /** Bytes that are never overwritten, so views of them may be kept. Fewer at the source's end. */
  read(offset: number, length: number): Uint8Array;
}

export interface ByteSink {
  write(bytes: Uint8Array, offset: number): void;
}

export function sourceOf(bytes: Uint8Array): ByteSource {
  return { size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

export function startsWith(bytes: Uint8Array, prefix: Uint8Array): boolean {
  return Buffer.compare(bytes.subarray(0, prefix.length), prefix) === 0;
}
