import { readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { ZipFile } from 'yazl';
import { End, Missing } from '../../demo/model.ts';
import { inlineRunner } from '../../library/runner.ts';
import { findSources } from '../../library/sources.ts';
import { demosOf, PLAYS } from '../../testing/datasets.ts';
import { readDemo } from '../../testing/episodes.ts';
import { demosIn, temporaryFolder } from '../../testing/folders.ts';
import { exportDatasets } from '../export/export-datasets.ts';
import { encodeNpyHeader } from '../npy.ts';
import { importDemo } from './import-demo.ts';
import type { ImportOptions } from './plan.ts';

async function importIn(folder: string, name: string, options: ImportOptions = {}) {
  const request = { ...options, out: join(folder, 'play.demo') };
  const report = await importDemo(join(folder, name), request, { runner: inlineRunner });
  return { ...report, ...readDemo(readFileSync(report.out)) };
}

const load = (name: string, content: string | Uint8Array, options?: ImportOptions) =>
  importIn(temporaryFolder({ [name]: content }), name, options);
const csv = (text: string, options?: ImportOptions) => load('log.csv', text, options);

function npz(arrays: Record<string, [shape: number[], values: number[], descr?: string]>) {
  const zip = new ZipFile();
  for (const [name, [shape, values, descr = '<f4']] of Object.entries(arrays)) {
    const bytes = new Uint8Array(Float32Array.from(values).buffer);
    zip.addBuffer(Buffer.concat([encodeNpyHeader({ descr, shape }), bytes]), `${name}.npy`);
  }
  zip.end();
  return buffer(zip.outputStream);
}

const LOG = `episode,obs_0,obs_1,action,reward,terminated,truncated
0,1,2,0.5,0.25,0,0
0,3,4,-1,1,1,0
0,5,6,,,,
1,7,8,0.75,2,0,1
1,9,10,,,,
`;
const EPISODES = [
  {
    end: End.Terminated,
    frames: [
      { observations: [[1, 2]], reward: 0, action: [0.5] },
      { observations: [[3, 4]], reward: 0.25, action: [-1] },
      { observations: [[5, 6]], reward: 1 },
    ],
  },
  {
    end: End.Truncated,
    frames: [
      { observations: [[7, 8]], reward: 0, action: [0.75] },
      { observations: [[9, 10]], reward: 2 },
    ],
  },
];
const JSON_LOG = `{"obs":{"x":1,"y":2},"action":[0.5],"reward":0.25}
{"action":[-1],"obs":{"y":4,"x":3},"reward":1,"done":true,"note":"fell"}
{"obs":{"x":5,"y":6},"action":null}
{"obs":{"x":7,"y":8},"action":[0.75],"reward":"2","done":true,"truncated":true}
{"obs":{"x":9,"y":10}}
`;

describe('the same play, however it was saved', () => {
  test.each<[string, string | Uint8Array, ImportOptions?]>([
    ['plain', LOG],
    ['with a BOM and CRLF', `\ufeff${LOG.replaceAll('\n', '\r\n')}`],
    ['as UTF-16 with tabs', Buffer.from(`\ufeff${LOG.replaceAll(',', '\t')}`, 'utf16le')],
    ['under a title, with empty rows', `Run 7, by hand\n\n${LOG.replaceAll('\n', '\n,,,,,,\n')}`],
    ['in capitals, with spaces', LOG.toUpperCase().replaceAll(',', ' , ')],
    ['with decimal commas', LOG.replaceAll(',', ';').replaceAll('.', ','), { decimalComma: true }],
    ['with the minus sign of Swedish', LOG.replace('-', '\u2212')],
    ['with its columns in reverse', LOG.replace(/.+/g, (line) => line.split(',').reverse().join())],
    ['as two logs joined', LOG.replace('1,7,8', `${LOG.split('\n')[0]}\n1,7,8`)],
    [
      'as transitions, with lists in cells',
      `State,Action,Reward,NextState,Done,MaxStepReached
"(1, 2)",0.5,0.25,[3. 4.],False,False
"(3, 4)",-1,1,[5. 6.],True,False
"(7, 8)",0.75,2,[9. 10.],True,True`,
    ],
    [
      'with each reward beside the observation that it came with',
      'obs0,obs1,act,reward,done,timeout\n1,2,0.5,0,0,0\n3,4,-1,0.25,0,0\n5,6,0,1,1,0\n7,8,0.75,0,0,0\n9,10,0,2,1,1',
      { rewardOnArrival: true },
    ],
    [
      'under names of its own',
      LOG.replace(/.+/, 'run,pos_x,pos_y,Steer,score,won,late'),
      {
        map: {
          observation: ['pos_*'],
          action: ['steer'],
          reward: ['score'],
          terminated: ['won'],
          truncated: ['late'],
        },
      },
    ],
  ])('a CSV %s', async (_, content, options) => {
    expect((await load('log.csv', content, options)).episodes).toEqual(EPISODES);
  });

  test('JSON Lines, with inner objects and keys that come and go', async () => {
    const { episodes, notes } = await load('log.jsonl', JSON_LOG);
    expect(episodes).toEqual(EPISODES);
    expect(notes).toEqual(['Not used: "note".']);
  });

  test('an npz of one episode, with one more observation than actions', async () => {
    const archive = await npz({
      obs: [
        [3, 2],
        [1, 2, 3, 4, 5, 6],
      ],
      acts: [[2], [0.5, -1]],
      rews: [[2], [0.25, 1]],
      dones: [[2], [0, 1]],
    });
    expect((await load('log.npz', archive)).episodes).toEqual(EPISODES.slice(0, 1));
  });
});

test('what a log lacks is marked and reported, and never made up', async () => {
  const { episodes, notes } = await csv('step,obs,action\n0,1,0.5\n1,2,0.25\n0,3,1');
  const lacking = Missing.Observation | Missing.Reward;
  expect(episodes[0]).toEqual({
    end: End.CutOff,
    frames: [
      { observations: [[1]], reward: 0, action: [0.5] },
      { observations: [[2]], reward: 0, action: [0.25], missing: Missing.Reward },
      { observations: [[2]], reward: 0, missing: lacking },
    ],
  });
  expect(notes.join(' ')).toMatch(/2 final observations.*3 rewards.*how 2 episodes ended/);
});

test('a flag may mark where each episode starts, as in Stable Baselines', async () => {
  const { episodes } = await csv('obs,actions,episode_starts\n1,0.5,True\n2,1,False\n3,1,True');
  expect(episodes.map(({ frames }) => frames.length - 1)).toEqual([2, 1]);
});

describe('whole-numbered actions', () => {
  const log = 'obs,action_0,action_1,action_mask\n1,1,2,0\n2,0,1,0';

  test('are taken as discrete, and the report says so', async () => {
    const { spec, notes } = await csv(log);
    expect(spec.actions).toEqual({ continuous: 0, branches: [2, 3] });
    expect(notes[0]).toMatch(/taken as discrete \[2, 3\].*--branches/);
  });

  test.each<[ImportOptions, number, number[]]>([
    [{ branches: [5] }, 1, [5]],
    [{ map: { 'continuous-action': ['action_0', 'action_1'] } }, 2, []],
    [{ map: { 'discrete-action': ['action_0'], 'continuous-action': ['action_1'] } }, 1, [2]],
  ])('follow %j', async (options, continuous, branches) => {
    expect((await csv(log, options)).spec.actions).toEqual({ continuous, branches });
  });
});

describe('bad input gets its file, cause and next step, and leaves nothing', () => {
  const deep = (open: string, close: string) =>
    `{"obs":${open.repeat(5000)}1${close.repeat(5000)}}`;
  test.each<[string, string | Promise<Buffer>, RegExp, ImportOptions?]>([
    ['empty.csv', '', /names the columns/],
    ['headless.csv', '1,2,3\n4,5,6', /names the columns/],
    ['headings.csv', 'obs,action\n', /No row has an action/],
    ['unnamed.csv', 'x,y,steer\n1,2,3', /"x", "y", "steer".*--map observation=/],
    ['misnamed.csv', LOG, /No column is called "z"/, { map: { observation: ['z'] } }],
    ['twins.csv', 'obs,obs,action\n1,2,3', /Two columns are called "obs"/],
    ['word.csv', LOG.replace('3,4', '3,four'), /line 3, "obs_1" is "four"/],
    ['gap.csv', LOG.replace('3,4', '3,'), /line 3, "obs_1" is empty/],
    ['comma.csv', 'obs;action\n1,234;1', /line 2.*"1,234".*--decimal-comma/],
    ['ledger.csv', 'obs,action\n(2.5),1', /line 2, "obs" is "\(2.5\)", which is not a number/],
    ['thousand.csv', 'obs;action\n1.234;0,5', /"1.234".*two ways/, { decimalComma: true }],
    ['vector.csv', 'obs;action\n(1,5, 2,0);1', /"\(1,5, 2,0\)".*two ways/, { decimalComma: true }],
    ['shifted.csv', 'obs,action\n1,5,0,5', /Line 2 has 4 cells under 2 headings/],
    ['cut.csv', 'obs,action,reward,done\n1,0.5,1,0\n2,0.5', /Line 3 has 2 cells/],
    ['quote.csv', 'obs,action\n1,1\n"2,1', /cannot be read as CSV/],
    ['choice.csv', 'obs,action\n1,3', /line 2, "action" is 3.*0 to 2/, { branches: [3] }],
    ['agents.csv', 'agent,obs,action\na,1,1\nb,1,1\na,2,1', /out of order at line 4/],
    ['reversed.csv', 'episode,step,obs,action\n0,1,1,1\n0,0,1,1', /out of order at line 3/],
    ['arrival.csv', 'obs,action,reward\n1,1,0\n2,,1', /line 3.*--reward-on-arrival/],
    ['torn.jsonl', `\n${JSON_LOG}{"obs":`, /no whole JSON object in line 7/],
    ['ragged.jsonl', '{"obs":[1,2],"action":1}\n{"obs":[1],"action":1}', /line 2.*length of 1/],
    ['lists.jsonl', deep('[', ']'), /nested more than 16 deep/],
    ['objects.jsonl', deep('{"a":', '}'), /nested more than 16 deep/],
    ['endless.jsonl', ' '.repeat(17 * 2 ** 20), /longer than 16 MiB/],
    ['text.npz', 'hello', /not a whole npz/],
    ['short.npz', npz({ obs: [[3], [1]], actions: [[3], [1, 1, 1]] }), /"obs.npy" is damaged/],
    ['uneven.npz', npz({ obs: [[3], [1, 2, 3]], actions: [[1], [1]] }), /episode_lengths/],
    ['pickled.npz', npz({ obs: [[1], [1], '|O'], actions: [[1], [1]] }), /"obs" is of a type/],
    ['huge.npz', npz({ obs: [[1, 2 ** 30], []], actions: [[1], [1]] }), /larger than 16 MiB/],
    ['sheet.xlsx', '', /cannot import this kind/],
  ])('%s', async (name, content, message, options) => {
    const folder = temporaryFolder({ [name]: await content });
    const importing = importIn(folder, name, options);
    await expect(importing).rejects.toThrow(message);
    await expect(importing).rejects.toThrow(`${join(folder, name)}: `);
    expect(demosIn(folder)).toEqual([]);
  });
});

test('a Minari dataset with a cut or missing episode is refused by its number', async () => {
  const folder = temporaryFolder(demosOf({ Image: PLAYS.Image }));
  const request = { format: 'minari', out: folder } as const;
  await exportDatasets(await findSources([folder]), request, { runner: inlineRunner });
  const episode = (id: number) => join(folder, 'Image-v0', 'data', String(id), 'part-0.arrow');
  rmSync(episode(2));
  await expect(importIn(folder, 'Image-v0')).rejects.toThrow(/Episode 2 is missing or damaged/);
  truncateSync(episode(1), 900);
  await expect(importIn(folder, 'Image-v0')).rejects.toThrow(/Episode 1 is missing or damaged/);
});

test('an import replaces only its own earlier output', async () => {
  const folder = temporaryFolder({ 'a.csv': LOG, 'b.csv': LOG });
  expect((await importIn(folder, 'a.csv')).status).toBe('written');
  expect((await importIn(folder, 'a.csv')).status).toBe('up-to-date');
  expect((await importIn(folder, 'a.csv', { behavior: 'Car' })).spec.name).toBe('Car');
  await expect(importIn(folder, 'b.csv')).rejects.toThrow(/made from other data/);
  writeFileSync(join(folder, 'play.demo'), 'a recording');
  await expect(importIn(folder, 'a.csv')).rejects.toThrow(/left alone/);
  expect(readFileSync(join(folder, 'play.demo'), 'utf8')).toBe('a recording');
});

test('a description of format 1 is read, and a later one refused', async () => {
  const description = (formatVersion: number) =>
    `{"formatVersion":${formatVersion},"spec":{"name":"Car?team=1","sensors":[{"name":"Wheels","shape":[2],` +
    '"encoding":"floats","channelMapping":[],"dimensionProperties":[1],"isGoal":true}],' +
    '"actions":{"continuous":1,"branches":[]},"actionCounts":{"continuous":1,"discrete":0},"actionNames":[]}}';
  const beside = (version: number) =>
    importIn(
      temporaryFolder({ 'log.csv': LOG, 'log.retake.json': description(version) }),
      'log.csv',
    );
  expect((await beside(1)).spec).toMatchObject({
    name: 'Car?team=1',
    sensors: [{ name: 'Wheels', isGoal: true }],
  });
  await expect(beside(2)).rejects.toThrow(/Update Retake/);
});
