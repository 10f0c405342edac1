// The recorder beside mlagents_envs, which listens on every interface: see docs/benchmarks.md.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { defaultScheme } from '../../src-main/record/bindings.ts';
import { idleDriver } from '../../src-main/record/drivers.ts';
import { Journal } from '../../src-main/record/journal.ts';
import type { Pace } from '../../src-main/record/pacer.ts';
import { PersonPilot } from '../../src-main/record/person-pilot.ts';
import { Session } from '../../src-main/record/session.ts';
import { EDITOR_PORT } from '../../src-main/unity/editor-port.ts';
import { EXCHANGE } from '../../src-main/unity/exchange.ts';
import { serveExchange } from '../../src-main/unity/server.ts';
import {
  costOf,
  figure,
  mean,
  printTable,
  pythonCommand,
  quantile,
  retakeCommand,
  WORK,
  type Command,
} from '../measure.ts';
import { messagesOf } from './messages.ts';
import { parrot, type Flight } from './parrot.ts';

const OUT = join(WORK, 'recorded.demo');
const JOURNAL = join(WORK, 'journal');
const RECORD = retakeCommand('record', '--out', OUT);

async function against(
  command: Command,
  flight: Flight,
): Promise<{ rate: number; megabytes: number }> {
  rmSync(OUT, { force: true });
  const [{ megabytes }, rate] = await Promise.all([costOf(command), parrot(EDITOR_PORT, flight)]);
  return { rate: rate * flight.agents, megabytes };
}

async function throughput(): Promise<void> {
  const rows = [['Game', 'Retake, steps/s', '`mlagents_envs`, steps/s', 'Ratio']];
  for (const [kind, agents] of [
    ['vector', 1],
    ['vector', 16],
    ['camera', 1],
    ['camera', 16],
  ] as const) {
    const messages = kind === 'camera' && agents > 1 ? 500 : 5000;
    const flight = { kind, agents, messages, warmUp: messages / 2 };
    const rates: [number[], number[]] = [[], []];
    for (let round = 0; round < 3; round++) {
      rates[0].push((await against(RECORD, flight)).rate);
      rates[1].push((await against(pythonCommand('step.py'), flight)).rate);
    }
    const [own, official] = rates.map((values) => quantile(values, 0.5)) as [number, number];
    rows.push([
      `${kind}, ${agents} at once`,
      figure(own),
      figure(official),
      `${(own / official).toFixed(1)}x`,
    ]);
  }
  printTable(...rows);
}

/** Lends a recording as the app sets one up for a person. */
async function withPerson<Result>(
  pace: Pace,
  use: (session: Session) => Promise<Result>,
): Promise<Result> {
  rmSync(JOURNAL, { force: true });
  const journal = new Journal(JOURNAL, { out: OUT });
  const ignore = (): void => undefined;
  let scheme: ReturnType<typeof defaultScheme> | undefined;
  const pilot = new PersonPilot(
    { pace, countdownSeconds: 0, others: idleDriver, savesOthers: false },
    {
      schemeFor: (spec) => (scheme ??= defaultScheme(spec)),
      onView: ignore,
      onRetake: ignore,
      onChange: ignore,
    },
  );
  pilot.setInput({ 'key:KeyW': 1 });
  const session = new Session(journal, pilot, { seed: 0 });
  try {
    return await use(session);
  } finally {
    session.end();
    journal.close();
  }
}

/** From a request's bytes to its reply's, without the network. */
function ownTimes(steps: number): Promise<number[]> {
  const { opening, episode } = messagesOf('vector', 1);
  return withPerson({ kind: 'live' }, async ({ link }) => {
    const times = [];
    for (let index = 0; index < steps; index++) {
      const bytes = opening[index] ?? episode[index % episode.length]!;
      const began = performance.now();
      EXCHANGE.responseSerialize(await link.exchange(EXCHANGE.requestDeserialize(bytes), 1));
      times.push(performance.now() - began);
    }
    return times;
  });
}

function slowRate(decisionsPerSecond: number): Promise<number> {
  return withPerson({ kind: 'slow', decisionsPerSecond }, async ({ link }) => {
    const server = await serveExchange(0, link);
    const flight = {
      kind: 'vector',
      agents: 1,
      messages: 10 * decisionsPerSecond,
      warmUp: 1,
    } as const;
    return parrot(server.port, flight).finally(() => server.close());
  });
}

async function steadiness(): Promise<void> {
  const times = await ownTimes(100_000);
  const rows = [
    ['Measure', 'Result'],
    ['Own time per vector step, mean', figure(mean(times), ' ms')],
    ['Own time per vector step, 99th percentile', figure(quantile(times, 0.99), ' ms')],
  ];
  for (const asked of [2.5, 5, 30])
    rows.push([
      `Slow motion at ${asked} a second, error`,
      `${(100 * ((await slowRate(asked)) / asked - 1)).toFixed(2)}%`,
    ]);
  for (const steps of [250_000, 1_000_000, 4_000_000]) {
    const { megabytes } = await against(RECORD, {
      kind: 'vector',
      agents: 16,
      messages: steps / 16,
      warmUp: 0,
    });
    rows.push([
      `Peak memory, recording and saving ${figure(steps)} steps`,
      figure(megabytes, ' MB'),
    ]);
  }
  printTable(...rows);
}

await throughput();
await steadiness();
for (const path of [OUT, JOURNAL]) rmSync(path, { force: true });
