/** Sizes past which Retake refuses input. Each is far above real use; docs/formats.md lists them. */
export const LIMITS = {
  /** One record, or one agent's entry in a live message. */
  recordBytes: 64 * 2 ** 20,
  /** The header, or the brain parameters. */
  preambleBytes: 2 ** 20,
  sensors: 1024,
  /** Values in one action, and choices over all its branches. */
  actionValues: 65_536,
  /** One PNG after inflating. */
  imageBytes: 64 * 2 ** 20,
  /** Damaged stretches in one file. */
  gaps: 10_000,
} as const;
