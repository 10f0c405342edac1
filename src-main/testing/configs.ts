import { join } from 'node:path';
import type { ConfigFinding } from '../training/preflight/findings.ts';
import { fixConfig, preflight, type FixedConfig } from '../training/preflight/preflight.ts';
import type { Surroundings } from '../training/preflight/surroundings.ts';
import { temporaryFolder } from './folders.ts';
import { surroundingsIn } from './surroundings.ts';

interface Project {
  readonly folder: string;
  readonly findings: readonly ConfigFinding[];
  /** Each finding as "line severity code". */
  readonly outline: readonly string[];
  fix(): Promise<FixedConfig>;
}

/** Preflight on the first of `files`, with the trainer started in their folder. */
export async function preflightOn(
  files: Readonly<Record<string, Uint8Array | string>>,
  more: Partial<Surroundings> = {},
): Promise<Project> {
  const folder = temporaryFolder(files);
  const config = join(folder, Object.keys(files)[0]!);
  const surroundings = surroundingsIn(folder, {
    ...more,
    demo: more.demo && join(folder, more.demo),
  });
  const { findings } = await preflight(config, surroundings);
  return {
    folder,
    findings,
    outline: findings.map(({ line, severity, code }) => `${line} ${severity} ${code}`),
    fix: () => fixConfig(config, surroundings),
  };
}
