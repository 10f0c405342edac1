// The file commands as whole processes, beside the official loader.
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { demo, folder } from '../inputs.ts';
import {
  figure,
  medianCost,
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
const costOfWriting = (...args: Command): Promise<Cost> =>
  medianCost(retakeCommand(...args), 3, clearOut);

/** The official loader keeps every decoded frame in memory, so it gets only the smaller inputs. */
const WORKLOADS = [
  { title: '1,000 tiny files', path: () => folder('vector', 1000, 50), hasPeer: true },
  { title: '10,000 tiny files', path: () => folder('vector', 10_000, 50) },
  { title: '1M vector steps', path: () => demo('vector', 1e6), hasPeer: true },
  { title: '10M vector steps', path: () => demo('vector', 1e7) },
  { title: '10M in one episode', path: () => demo('vector', 1e7, { isEndless: true }) },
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
    const check = await medianCost(retakeCommand('check', path));
    const repair = await costOfWriting('repair', path, '--out', OUT);
    const exported = await costOfWriting('export', path, '--out', OUT);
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
    if (!hasPeer) continue;
    const official = async (depth: string): Promise<string> =>
      beside(await medianCost(pythonCommand('load.py', depth, path)));
    peers.push([title, time, await official('buffer'), await official('parse')]);
  }
  printTable(...own);
  printTable(...peers);
}

async function otherCommands(): Promise<void> {
  const commands: Record<string, (path: string) => Command> = {
    info: (path) => ['info', path],
    'edit --keep-best 100': (path) => ['edit', path, '--keep-best', 100, '--out', OUT],
    merge: (path) => ['merge', path, '--out', join(OUT, 'all.demo')],
    split: (path) => ['split', path, '--validation', 0.2, '--out', OUT],
    ...Object.fromEntries(
      ['minari', 'imitation', 'rllib', 'npz', 'csv'].map((format) => [
        `export --format ${format}`,
        (path: string) => ['export', path, '--format', format, '--out', OUT],
      ]),
    ),
  };
  const rows = [['Command', '100k vector steps', '1M vector steps', 'Peak memory']];
  for (const [title, argsFor] of Object.entries(commands)) {
    const small = await costOfWriting(...argsFor(demo('vector', 1e5)));
    const large = await costOfWriting(...argsFor(demo('vector', 1e6)));
    const cells = [figure(small.seconds, ' s'), figure(large.seconds, ' s')];
    rows.push([`\`${title}\``, ...cells, figure(large.megabytes, ' MB')]);
  }
  printTable(...rows);
}

async function overheads(): Promise<void> {
  const row = async (title: string, a: Command, b: Command, runs: number): Promise<string[]> => {
    const [first, second] = [await medianCost(a, runs), await medianCost(b, runs)];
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

const PARTS = { main: mainCommands, others: otherCommands, overheads, limits: hostileFiles };
const named = process.argv.slice(2);
for (const [name, run] of Object.entries(PARTS))
  if (named.length === 0 || named.includes(name)) await run();
clearOut();
