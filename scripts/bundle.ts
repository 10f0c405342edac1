// Bundles all that runs on Node into dist/node.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build, type Plugin, type RolldownOptions } from 'rolldown';
import manifest from '../package.json' with { type: 'json' };

// CommonJS starts faster than modules do, and every Electron runs it.
const shared = {
  platform: 'node',
  // Run-time dependencies are those that load files of their own. All others are bundled.
  external: ['electron', ...Object.keys(manifest.dependencies), 'bufferutil', 'utf-8-validate'],
  transform: { target: 'node18' },
} satisfies RolldownOptions;
const output = {
  dir: 'dist/node',
  format: 'cjs',
  // Less to parse at each start. Names stay, for profiles and crash reports.
  minify: { mangle: false, compress: false },
  comments: { legal: true, jsdoc: false, annotation: false },
  dynamicImportInCjs: false,
  entryFileNames: '[name].cjs',
  chunkFileNames: '[name]-[hash].cjs',
} as const;

const onnxRuntime: Plugin = {
  name: 'onnx-runtime',
  buildStart() {
    const path = createRequire(import.meta.url).resolve(
      'onnxruntime-web/ort-wasm-simd-threaded.wasm',
    );
    this.emitFile({ type: 'asset', fileName: 'onnxruntime.wasm', source: readFileSync(path) });
  },
};

const GETTER =
  /Object\.defineProperty\(exports, ['"](\w+)['"], {\s*enumerable: true,\s*get: function ?\(\) {\s*return (\w+);\s*}\s*}\)/g;

/** Rolldown's chunks reach one another through getters, which cost a repair a fifth of its time. */
const plainExports: Plugin = {
  name: 'plain-exports',
  renderChunk: (code) =>
    code.replace(GETTER, (getter, key: string, name: string) => {
      const isSetAtOnce = new RegExp(`^(const|var|(async )?function\\*?) ${name}( =|\\()`, 'm');
      return isSetAtOnce.test(code) ? `exports.${key} = ${name}` : getter;
    }),
};

await build({
  ...shared,
  input: {
    cli: 'src-main/hosts/cli/main.ts',
    worker: 'src-main/library/worker.ts',
    'electron-main': 'src-main/hosts/electron/main.ts',
    'electron-service': 'src-main/hosts/electron/service-entry.ts',
    'electron-sandbox': 'src-main/hosts/electron/sandbox-entry.ts',
  },
  output: { ...output, cleanDir: true },
  plugins: [onnxRuntime, plainExports],
});
// A sandboxed preload script cannot load another file, so it shares no chunk.
await build({
  ...shared,
  input: { 'electron-preload': 'src-main/hosts/electron/preload.ts' },
  output,
});
