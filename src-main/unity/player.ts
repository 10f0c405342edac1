import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { explainAt } from '../demo/errors.ts';

/** How long a game gets to quit by itself. */
const GRACE_MS = 3000;

export interface Command {
  readonly file: string;
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

export interface Player {
  readonly exited: Promise<void>;
  /** Waits for the game to quit, as it was told to, and ends it if it does not. */
  end(): Promise<void>;
}

/** The command that makes a built Unity player dial `port`. */
export async function buildCommand(path: string, port: number): Promise<Command> {
  let file = resolve(path);
  if (file.endsWith('.app')) {
    const folder = join(file, 'Contents', 'MacOS');
    const [binary = ''] = await readdir(folder).catch((error: unknown) => {
      throw explainAt(folder, error);
    });
    file = join(folder, binary);
  }
  // 0.14 reads the second flag and later releases the first; each ignores the other.
  return { file, args: ['--mlagents-port', String(port), '--port', String(port)] };
}

export async function launchPlayer({ file, args, env }: Command): Promise<Player> {
  // Unity's gRPC would send even loopback traffic to a proxy.
  const child = spawn(file, args, {
    stdio: 'ignore',
    env: { ...process.env, no_grpc_proxy: 'localhost,127.0.0.1', ...env },
  });
  await once(child, 'spawn').catch((error: unknown) => {
    throw explainAt(file, error);
  });
  const exited = once(child, 'exit').then(() => undefined);
  return {
    exited,
    async end() {
      const timer = setTimeout(() => child.kill('SIGKILL'), GRACE_MS);
      await exited;
      clearTimeout(timer);
    },
  };
}
