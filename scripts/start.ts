// Opens the desktop app, or the same app in a browser where Electron cannot run.
import { spawn, spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';

const DOWNLOAD_MS = 180_000;
const paths = process.argv.slice(2);

function findElectron(): string | undefined {
  try {
    // The first use downloads the binary, which can fail or hang, so it gets a process of its own.
    const fetch = spawnSync(process.execPath, ['-e', "require('electron')"], {
      timeout: DOWNLOAD_MS,
    });
    return fetch.status === 0 ? (createRequire(import.meta.url)('electron') as string) : undefined;
  } catch {
    return undefined;
  }
}

function run(file: string, args: readonly string[], onFailure: () => void): void {
  const child = spawn(file, args, { stdio: 'inherit' });
  let isStopping = false;
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.once(signal, () => (isStopping = child.kill(signal)));
  child.on('exit', (code) => {
    if (code !== 0 && !isStopping) onFailure();
  });
}

function serve(reason: string, flags: readonly string[]): void {
  console.error(`${reason}, so Retake opens in a browser instead.`);
  run(
    process.execPath,
    ['dist/node/cli.cjs', 'serve', ...flags, ...paths],
    () => (process.exitCode = 1),
  );
}

const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);
const electron = hasDisplay ? findElectron() : undefined;
if (!hasDisplay) {
  serve('There is no display', []);
} else if (electron) {
  run(electron, ['.', ...paths], () => {
    serve('Electron could not run', ['--open']);
  });
} else {
  serve("Electron's binary could not be downloaded", ['--open']);
}
