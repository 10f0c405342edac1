import { spawnSync } from 'node:child_process';
import { findBrowser } from './find-browser.ts';

const WAYS = [
  // Debian's package brings the libraries that a bare machine lacks, but takes root.
  ...(process.getuid?.() === 0 ? ['apt-get update && apt-get install --yes chromium'] : []),
  'npx playwright install chromium --no-shell',
];

for (const command of WAYS) {
  if (!findBrowser()) spawnSync(command, { shell: true, stdio: 'inherit' });
}
if (!findBrowser()) {
  console.error('The tests need Chromium, Chrome or Edge, and none could be installed.');
  process.exitCode = 1;
}
