import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..', '..');
/** The checkout's build, unless the tests are to try an installed copy. */
export const CLI = process.env.RETAKE_CLI ?? join(ROOT, 'dist', 'node', 'cli.cjs');

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  /** Gives it a network of its own, for programs that listen on every interface. Needs root. */
  isIsolated?: boolean;
}

/** Starts a program. `printed` resolves once its output matches, and `finished` when it ends. */
export function start(file: string, args: (string | number)[], options: RunOptions = {}) {
  const isolation = ['unshare', '--net', 'sh', '-c', 'ip link set lo up && exec "$0" "$@"'];
  const [program, ...rest] = [...(options.isIsolated ? isolation : []), file, ...args.map(String)];
  const env = { ...process.env, NO_COLOR: '1', ...options.env };
  const child = spawn(program!, rest, { cwd: options.cwd, env });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => {
      output[name] += text;
      child.emit('output');
    });
  }
  const finished = once(child, 'close').then(([code]): Finished => ({
    code: code as number | null,
    ...output,
  }));
  async function printed(pattern: RegExp) {
    for (;;) {
      const match = pattern.exec(output.stdout + output.stderr);
      if (match) return match;
      if (child.stdout.closed)
        throw new Error(`Ended without printing ${pattern}:\n${output.stderr}`);
      await Promise.race([once(child, 'output'), finished]);
    }
  }
  return { child, finished, printed };
}

export function startRetake(args: (string | number)[], options?: RunOptions) {
  return start(process.execPath, [CLI, ...args], options);
}

export function retake(args: (string | number)[], options?: RunOptions) {
  return startRetake(args, options).finished;
}

/** Starts `retake record` on a free port. */
export async function startRecorder(args: (string | number)[], options?: RunOptions) {
  const recorder = startRetake(['record', '--port', 0, ...args], options);
  const [, port] = await recorder.printed(/on port (\d+)/);
  return { ...recorder, port: Number(port) };
}

export async function occupyPort(port = 0) {
  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    release: () => once(server.close(), 'close'),
  };
}

export async function freePort() {
  const { port, release } = await occupyPort();
  await release();
  return port;
}

/** Runs a command that plays a game against a sandbox one, and returns what it printed. */
export async function withSandbox(game: string, agents: number, args: (string | number)[]) {
  const command = startRetake([...args, '--port', 0]);
  const [, port] = await command.printed(/on port (\d+)/);
  await retake(['sandbox', game, '--port', port!, '--agents', agents]);
  const { code, stdout, stderr } = await command.finished;
  if (code !== 0) throw new Error(stderr);
  return stdout;
}
