import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../src-main/testing/folders.ts';
import { surroundingsIn } from '../../src-main/testing/surroundings.ts';
import { fixConfig, preflight } from '../../src-main/training/preflight/preflight.ts';
import { TRAINER_ENV } from '../support/outside.ts';
import { CASES, DEMOS, type Case } from './mlagents-cases.ts';
import { expectAgreement, gameOf, judge, type Verdict } from './verdicts.ts';

/** With four agents, enough to fill the small buffers of the cases twice. */
const STEPS = 22;
const LONG = 600_000;

function prepare(cases: Case[]) {
  const folder = temporaryFolder(DEMOS);
  const prepared = cases.map((each, index) => {
    const config = join(folder, `${index}.yaml`);
    writeFileSync(config, each.text);
    return { ...each, config, surroundings: surroundingsIn(folder, { environment: [each.spec] }) };
  });
  return { folder, prepared };
}

async function verdictsOn(cases: Case[]): Promise<Verdict[]> {
  const { folder, prepared } = prepare(cases);
  const games = prepared.map(({ config, spec }) => ({ config, game: gameOf(spec, STEPS) }));
  const runs = await judge('judge_mlagents.py', games, folder);
  return Promise.all(
    prepared.map(async ({ name, config, surroundings }, index) => ({
      name,
      ...runs[index]!,
      ...(await preflight(config, surroundings)),
    })),
  );
}

test.skipIf(!TRAINER_ENV)(
  'preflight agrees with ML-Agents on what stops a run',
  { timeout: LONG },
  async () => {
    expect(CASES.length).toBeGreaterThan(200);
    expectAgreement('ML-Agents 1.1.0', await verdictsOn(CASES));
  },
);

test.skipIf(!TRAINER_ENV)(
  'ML-Agents runs every config whose errors were all fixed',
  { timeout: LONG },
  async () => {
    const mended: Case[] = [];
    for (const { name, spec, config, surroundings } of prepare(CASES).prepared) {
      const [worst] = (await preflight(config, surroundings)).findings;
      if (worst?.severity !== 'error' || !worst.fixable) continue;
      const { text, findings } = await fixConfig(config, surroundings);
      if (findings[0]?.severity !== 'error') mended.push({ name, spec, text });
    }
    expect(mended.length).toBeGreaterThan(20);
    const stopped = (await verdictsOn(mended)).filter(({ error }) => error);
    expect(stopped.map(({ name, error }) => `${name}: ${error}`)).toEqual([]);
    console.log(`${mended.length} fixed configs run`);
  },
);
