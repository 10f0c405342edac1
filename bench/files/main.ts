// The file commands as whole processes, beside the official loader.
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DATASET_FORMATS } from '../../src-main/formats/names.ts';
import type { DatasetReport } from '../../src-main/service/types.ts';
import { demo, folder } from '../inputs.ts';
import {
  costOf,
  figure,
  medianCosts,
  printTable,
  pythonCommand,
  retakeCommand,
  WORK,
  type Command,
  type Cost,
} from '../measure.ts';
import { hostileFiles } from './hostile.ts';

const OUT = join(WORK, 'out');
const clearOut = (): void => rmSync(OUT, { recursive: true, force: true });

/** No earlier output is still on its way to the disk, and the input is in memory. */
const settle = (input: string) => async (): Promise<void> => {
  clearOut();
  await costOf(['sh', '-c', 'sync && find "$0" -type f -exec cat {} + >/dev/null', input]);
};

/** The official loader keeps every decoded frame in memory, so it gets only the smaller inputs. */
const WORKLOADS = [
  { title: '1,000 tiny files', path: () => folder('vector', 1000, 50), hasPeer: true },
  { title: '10,000 tiny files', path: () => folder('vector', 10_000, 50) },
  { title: '1M vector steps', path: () => demo('vector', 1e6), hasPeer: true },
  { title: '10M vector steps', path: () => demo('vector', 1e7) },
  { title: '10M in one episode', path: () => demo('vector', 1e7, 'endless') },
  { title: '50k ray steps', path: () => demo('rays', 5e4), hasPeer: true },
  { title: '500k ray steps', path: () => demo('rays', 5e5) },
  { title: '12.5k camera steps', path: () => demo('camera', 12_500), hasPeer: true },
  { title: '125k camera steps', path: () => demo('camera', 125_000) },
  { title: '1.25M camera steps', path: () => demo('camera', 1_250_000) },
];

function sizeOf(path: string): number {
  const stats = statSync(path);
  if (stats.isFile()) return stats.size;
  return readdirSync(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0);
}

async function mainCommands(): Promise<void> {
  const own = [['Input', 'MB', '`check`', '`repair`', '`export`', 'Peak memory']];
  const peers = [['Input', '`check`', '`demo_to_buffer`', '`load_demonstration`']];
  for (const { title, path: pathOf, hasPeer } of WORKLOADS) {
    const path = pathOf();
    const [check, repair, exported, ...official] = await medianCosts(
      [
        retakeCommand('check', path),
        retakeCommand('repair', path, '--out', OUT),
        retakeCommand('export', path, '--out', OUT),

        ...(hasPeer ? ['buffer', 'parse'] : []).map((depth) =>
          pythonCommand('load.py', depth, path),
        ),
      ],
      3,
      settle(path),
    );
    const beside = ({ seconds }: Cost): string =>
      `${figure(seconds, ' s')} (${(seconds / check.seconds).toFixed(1)}x)`;
    const peak = Math.max(check.megabytes, repair.megabytes, exported.megabytes);
    const time = figure(check.seconds, ' s');
    own.push([
      title,
      figure(sizeOf(path) / 1e6),
      time,
      beside(repair),
      beside(exported),

      figure(peak, ' MB'),
    ]);
    console.error(own.at(-1)!.join(', '));
    if (hasPeer) peers.push([title, time, ...official.map(beside)]);
  }
  printTable(...own);
  printTable(...peers);
}

const OTHER_INPUTS = {
  '1M vector steps': () => demo('vector', 1e6),
  '10M vector steps': () => demo('vector', 1e7),
  '1M one-step episodes': () => demo('vector', 2e6, 'one-step'),
  '12.5k camera steps': () => demo('camera', 12_500),
};

/** Minari would make two million files, and CSV refuses that many columns. */
const NOT_RUN = ['minari 1M one-step episodes', 'csv 12.5k camera steps'];

const timeAndMemory = ({ seconds, megabytes }: Cost): string =>
  `${figure(seconds, ' s')}, ${figure(megabytes, ' MB')}`;

async function otherCommands(): Promise<void> {
  const commands = [
    ['info'],
    ['repair'],
    ['edit', '--keep-best', '100'],
    ['merge'],
    ['split', '--validation', '0.2'],
    ...DATASET_FORMATS.map((format) => ['export', '--format', format]),
  ];
  const rows = [['Command', ...Object.keys(OTHER_INPUTS)]];
  for (const words of commands) {
    const out =
      words[0] === 'info' ? [] : ['--out', words[0] === 'merge' ? join(OUT, 'all.demo') : OUT];
    const row = [`\`${words.join(' ')}\``];
    for (const [title, pathOf] of Object.entries(OTHER_INPUTS)) {
      const command = retakeCommand(...words, pathOf(), ...out);
      const isRun = !NOT_RUN.includes(`${words.at(-1)!} ${title}`);
      row.push(
        ...(isRun ? (await medianCosts([command], 1, settle(pathOf()))).map(timeAndMemory) : ['']),
      );
    }
    rows.push(row);
  }
  printTable(...rows);
}

async function imports(): Promise<void> {
  const inputs = {
    '100k vector steps': demo('vector', 1e5),
    '1M vector steps': demo('vector', 1e6),
    '12.5k camera steps': demo('camera', 12_500),
  };
  const rows = [['`import` of', ...Object.keys(inputs)]];
  for (const format of ['minari', 'npz', 'csv']) {
    const row = [format];
    for (const [title, path] of Object.entries(inputs)) {
      if (NOT_RUN.includes(`${format} ${title}`)) continue;
      clearOut();
      const exported = await costOf(
        retakeCommand('export', path, '--format', format, '--out', OUT, '--json'),
      );
      const [dataset] = (JSON.parse(exported.stdout) as DatasetReport).datasets;
      row.push(
        timeAndMemory(
          await costOf(retakeCommand('import', dataset!.path, '--out', join(OUT, 'back.demo'))),
        ),
      );
    }
    rows.push(row);
  }
  printTable(...rows);
}

async function overheads(): Promise<void> {
  const row = async (title: string, a: Command, b: Command, runs: number): Promise<string[]> => {
    const [first, second] = await medianCosts([a, b], runs);
    const times = [first, second].map(({ seconds }) => figure(1000 * seconds, ' ms'));
    return [title, ...times, `${(first.seconds / second.seconds).toFixed(2)}x`];
  };
  const check = retakeCommand('check', folder('camera', 40, 2500));
  printTable(
    ['Comparison', 'First', 'Second', 'Ratio'],
    await row(
      '`info` on a small file, against `node -e 0`',
      retakeCommand('info', demo('vector', 500)),
      [process.execPath, '-e', 0],
      31,
    ),
    await row(
      '`check` on 40 camera files: one core, against two',
      ['taskset', '-c', '0', ...check],
      ['taskset', '-c', '0,1', ...check],
      3,
    ),
  );
}

const PARTS = {
  main: mainCommands,
  others: otherCommands,
  imports,
  overheads,
  limits: hostileFiles,
};
const named = process.argv.slice(2);
for (const [name, run] of Object.entries(PARTS))
  if (named.length === 0 || named.includes(name)) await run();
clearOut();
