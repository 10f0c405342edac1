// npm run fuzz -- [SECONDS] [TARGET...]. A find lands in finds/, where the tests replay it.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { ROOT } from '../support/cli.ts';
import { seeds } from './seeds.ts';

const WORK = join(ROOT, 'bench', '.work', 'fuzz');
const JAZZER = join(ROOT, 'node_modules', '@jazzer.js', 'core', 'dist', 'cli.js');
const [seconds = '60', ...named] = process.argv.slice(2);

// Libraries stay outside the bundle, so that only Retake's own code guides the search.
const bundle = join(WORK, 'targets.cjs');
await build({
  input: join(import.meta.dirname, 'targets.ts'),
  platform: 'node',
  external: /^[^./#]/,
  output: { file: bundle, format: 'cjs' },
});

for (const [target, inputs] of Object.entries(await seeds())) {
  if (named.length > 0 && !named.includes(target)) continue;
  const corpus = join(WORK, target);
  mkdirSync(corpus, { recursive: true });
  inputs.forEach((input, index) => writeFileSync(join(corpus, `seed-${index}`), input));
  const finds = join(import.meta.dirname, 'finds', `${target}-`);
  const flags = [`-max_total_time=${seconds}`, '-rss_limit_mb=1024', `-artifact_prefix=${finds}`];
  const { status } = spawnSync(
    process.execPath,
    [
      JAZZER,
      bundle,
      corpus,
      '-f',
      target,
      '--timeout',
      '10000',
      ...(target === 'messages' ? [] : ['--sync']),
      '--disable_bug_detectors',
      '.*',
      '--',
      ...flags,
    ],
    { stdio: 'inherit' },
  );
  if (status !== 0) process.exitCode = 1;
}
