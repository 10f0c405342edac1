// Packages the app around a given Electron, for the end-to-end tests, and prints its executable.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'electron-builder';

const runtime = process.argv[2];
await build({
  linux: ['dir'],
  config: {
    ...(runtime && {
      electronDist: runtime,
      electronVersion: readFileSync(join(runtime, 'version'), 'utf8'),
    }),
    // Playwright drives Electron through its inspector.
    electronFuses: { enableNodeCliInspectArguments: true },
  },
});
console.log(resolve('release/linux-unpacked/retake'));
