import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

// Every bundle is built into dist/node.
const bundles = import.meta.dirname;

/** Where the parts of this copy of Retake are. */
export const INSTALLATION = {
  bundle: (name: string): string => join(bundles, `${name}.cjs`),
  onnxRuntime: join(bundles, 'onnxruntime.wasm'),
  renderer: join(bundles, '..', 'renderer'),
  samples: join(bundles, '..', '..', 'assets', 'samples'),
} as const;

/** Where the app keeps settings, recordings and exports. */
export function homeFolder(): string {
  return resolve(process.env.RETAKE_HOME ?? join(homedir(), 'Retake'));
}
