// Installs the dependencies if they are missing or out of date. It runs before any are there.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  // A global install from a git URL passes its own location on.
  execSync(
    'npm ci --global=false --location=project --include=dev --ignore-scripts --loglevel=error',
    { stdio: 'inherit' },
  );
}
